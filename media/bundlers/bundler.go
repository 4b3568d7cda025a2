// Makes one file of a Go bot, by what the type checker says each name means. See src/bots/languages/go/bundle.ts.
//
// The working folder has packages.json: the user's packages, each after those that it imports, and where the others are
// compiled. It writes answer.json there.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strconv"
	"strings"
)

type source struct{ Path, Text string }

type question struct {
	Packages []*unit
	// By import path.
	Exports map[string]string
}

type unit struct {
	Path    string
	Sources []source
	// What it writes in an import, where that is not the package's path.
	Aliases map[string]string
	// Its loops have a new variable for each round, as from Go 1.22 on.
	HasFreshLoops bool
	files         []*ast.File
	checked       *types.Package
}

type remark struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Why  string `json:"why"`
}

type edit struct {
	start, end token.Pos
	text       string
}

var (
	asked question
	fset  = token.NewFileSet()
	info  = &types.Info{
		Defs:      map[*ast.Ident]types.Object{},
		Uses:      map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{},
	}
	own = map[string]*types.Package{}
	// What the bundle calls each thing at its top, and each package that it imports, by path.
	names   = map[types.Object]string{}
	imports = map[string]string{}
	// The names at the bundle's top, those that mean something else inside some function, and all that are written.
	taken, local, written = map[string]bool{}, map[string]bool{}, map[string]bool{}
	obstacles             = []remark{}
	directive             = regexp.MustCompile(`(?m)^//(go:build|go:generate| \+build|line) .*\n`)
)

func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func stop(at token.Pos, why string) {
	place := fset.Position(at)
	obstacles = append(obstacles, remark{place.Filename, place.Line, why})
}

type importFunc func(string) (*types.Package, error)

func (f importFunc) Import(path string) (*types.Package, error) { return f(path) }

func check() {
	compiled := importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(asked.Exports[path]) })
	for _, unit := range asked.Packages {
		for _, source := range unit.Sources {
			file, err := parser.ParseFile(fset, source.Path, source.Text, parser.ParseComments)
			must(err)
			unit.files = append(unit.files, file)
		}
		config := types.Config{Importer: importFunc(func(path string) (*types.Package, error) {
			if alias, ok := unit.Aliases[path]; ok {
				path = alias
			}
			if found := own[path]; found != nil {
				return found, nil
			}
			return compiled.Import(path)
		})}
		checked, err := config.Check(unit.Path, fset, unit.files, info)
		must(err)
		unit.checked, own[unit.Path] = checked, checked
	}
}

func isOwn(pkg *types.Package) bool { return pkg != nil && own[pkg.Path()] == pkg }

func isTop(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// A name that is written nowhere.
func fresh(name string) string {
	for number := 2; ; number++ {
		if numbered := name + "_" + strconv.Itoa(number); !written[numbered] {
			written[numbered] = true
			return numbered
		}
	}
}

// The name itself if it is free at the top. `isReached` says that some function will use it, and did not before.
func claim(name string, isReached bool) string {
	if taken[name] || (isReached && local[name]) {
		name = fresh(name)
	}
	taken[name] = true
	return name
}

func chooseNames() {
	reached := map[types.Object]bool{}
	members := map[string]map[*types.Package]bool{}
	for _, unit := range asked.Packages {
		for _, file := range unit.files {
			ast.Inspect(file, func(node ast.Node) bool {
				if name, ok := node.(*ast.Ident); ok {
					written[name.Name] = true
					if used := info.Uses[name]; used != nil && used.Parent() == types.Universe {
						taken[name.Name] = true
					} else if used != nil && used.Pkg() != unit.checked {
						reached[used] = true
					}
				}
				return true
			})
		}
	}
	for _, object := range info.Implicits {
		if _, isImport := object.(*types.PkgName); !isImport {
			local[object.Name()] = true
		}
	}
	for name, object := range info.Defs {
		if _, isImport := object.(*types.PkgName); object == nil || isImport || isTop(object) {
			continue
		}
		if object.Parent() != nil {
			local[name.Name] = true
		} else if !object.Exported() {
			if members[name.Name] == nil {
				members[name.Name] = map[*types.Package]bool{}
			}
			members[name.Name][object.Pkg()] = true
		}
	}
	// The program's own names go first, and `main` with them.
	for index := len(asked.Packages) - 1; index >= 0; index-- {
		checked := asked.Packages[index].checked
		for _, name := range checked.Scope().Names() {
			object := checked.Scope().Lookup(name)
			names[object] = claim(name, reached[object])
		}
	}
	// A field or a method that is not exported is another in each package, whatever it is called.
	var shared []string
	for name, homes := range members {
		if len(homes) > 1 && name != "_" {
			shared = append(shared, name)
		}
	}
	sort.Strings(shared)
	for _, name := range shared {
		isFirst := true
		for index := len(asked.Packages) - 1; index >= 0; index-- {
			if checked := asked.Packages[index].checked; members[name][checked] {
				if !isFirst {
					memberNames[member{checked, name}] = fresh(name)
				}
				isFirst = false
			}
		}
	}
}

type member struct {
	home *types.Package
	name string
}

var memberNames = map[member]string{}

// `usual` says that the file calls it by its own name already, so that nothing there can hide it.
func importName(pkg *types.Package, usual bool) string {
	key := pkg.Path()
	if !usual && local[pkg.Name()] {
		key += " "
	}
	if imports[key] == "" {
		imports[key] = claim(pkg.Name(), !usual)
	}
	return imports[key]
}

func nameOf(object types.Object) string {
	if name, ok := names[object]; ok {
		return name
	}
	// An embedded field goes by its type's name.
	if field, ok := object.(*types.Var); ok && field.Embedded() && isOwn(field.Pkg()) {
		for name, defined := range info.Defs {
			if defined != nil && defined.Pos() == field.Pos() && info.Uses[name] != nil {
				return nameOf(info.Uses[name])
			}
		}
	}
	if name, ok := memberNames[member{object.Pkg(), object.Name()}]; ok && object.Parent() == nil {
		return name
	}
	return object.Name()
}

// Whether it is done with its arguments when it returns, as `fmt.Scan` and `sort.Slice` are.
func keepsNothing(call *ast.CallExpr) bool {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || info.Uses[function.Sel] == nil || info.Uses[function.Sel].Pkg() == nil {
		return false
	}
	path := info.Uses[function.Sel].Pkg().Path()
	return path == "fmt" || path == "sort" || path == "slices" || path == "strings"
}

// The variable of a loop that a function or a pointer may outlive the round with.
func checkLoop(body *ast.BlockStmt, declared ...ast.Expr) {
	variables := map[types.Object]bool{}
	for _, one := range declared {
		if name, ok := one.(*ast.Ident); ok && info.Defs[name] != nil {
			variables[info.Defs[name]] = true
		}
	}
	passing := map[ast.Node]bool{}
	ast.Inspect(body, func(outer ast.Node) bool {
		if call, ok := outer.(*ast.CallExpr); ok && keepsNothing(call) {
			for _, argument := range call.Args {
				passing[argument] = true
			}
		}
		address, isUnary := outer.(*ast.UnaryExpr)
		if _, isFunction := outer.(*ast.FuncLit); passing[outer] || !isFunction && !(isUnary && address.Op == token.AND) {
			return true
		}
		ast.Inspect(outer, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && variables[info.Uses[name]] {
				stop(name.Pos(), fmt.Sprintf("keeps the loop's %s, which CodinGame's Go shares between all rounds. Start the loop's body with %[1]s := %[1]s.", name.Name))
			}
			// What is pointed to is an element or a new value, and not the variable.
			_, isIndex := node.(*ast.IndexExpr)
			_, isNew := node.(*ast.CompositeLit)
			return !isUnary || !(isIndex || isNew)
		})
		return false
	})
}

// The file without its package clause and its imports, and what its `init` functions are now called.
func rewrite(unit *unit, file *ast.File, text string, isProgram bool) (string, []string) {
	edits := []edit{{file.Package, file.Name.End(), ""}}
	var inits []string
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//go:embed") {
				stop(comment.Pos(), "embeds a file, which cannot be brought in.")
			}
		}
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GenDecl:
			if node.Tok == token.IMPORT {
				edits = append(edits, edit{node.Pos(), node.End(), ""})
				return false
			}
		case *ast.FuncDecl:
			if node.Recv == nil && node.Name.Name == "init" && !isProgram {
				inits = append(inits, fresh("init"))
				edits = append(edits, edit{node.Name.Pos(), node.Name.End(), inits[len(inits)-1]})
			}
		case *ast.RangeStmt:
			if unit.HasFreshLoops {
				checkLoop(node.Body, node.Key, node.Value)
			}
		case *ast.ForStmt:
			if first, ok := node.Init.(*ast.AssignStmt); ok && unit.HasFreshLoops {
				checkLoop(node.Body, first.Lhs...)
			}
		case *ast.SelectorExpr:
			left, _ := node.X.(*ast.Ident)
			if imported, ok := info.Uses[left].(*types.PkgName); ok {
				pkg := imported.Imported()
				if isOwn(pkg) {
					edits = append(edits, edit{node.Pos(), node.End(), nameOf(info.Uses[node.Sel])})
				} else {
					edits = append(edits, edit{left.Pos(), left.End(), importName(pkg, left.Name == pkg.Name())})
				}
				return false
			}
		case *ast.Ident:
			object := info.Uses[node]
			if object == nil {
				object = info.Defs[node]
			}
			if object == nil {
				break
			}
			name := nameOf(object)
			if isTop(object) && !isOwn(object.Pkg()) {
				name = importName(object.Pkg(), false) + "." + name
			}
			if name != node.Name {
				edits = append(edits, edit{node.Pos(), node.End(), name})
			}
		}
		return true
	}
	for _, declaration := range file.Decls {
		ast.Inspect(declaration, visit)
	}
	sort.Slice(edits, func(a, b int) bool { return edits[a].start > edits[b].start })
	for _, one := range edits {
		text = text[:fset.Position(one.start).Offset] + one.text + text[fset.Position(one.end).Offset:]
	}
	return strings.TrimLeft(directive.ReplaceAllString(text, ""), "; \n"), inits
}

func isWord(one byte) bool {
	return one > 127 || one == '_' || one == '.' || one >= '0' && one <= '9' || one|32 >= 'a' && one|32 <= 'z'
}

// Without comments, and with no more white space than keeps its tokens apart.
func shrunk(text string) string {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	var result strings.Builder
	last, end := "\n", token.NoPos
	for {
		at, kind, word := tokens.Scan()
		if kind == token.EOF {
			return result.String()
		}
		if word == "" {
			word = kind.String()
		}
		before, first := last[len(last)-1], word[0]
		if at > end && isWord(before) == isWord(first) && !strings.ContainsAny(string([]byte{before, first}), "()[]{},;\n\"'`") {
			result.WriteByte(' ')
		}
		result.WriteString(word)
		last, end = word, at+token.Pos(len(word))
	}
}

func main() {
	bytes, err := os.ReadFile("packages.json")
	must(err)
	must(json.Unmarshal(bytes, &asked))
	check()
	chooseNames()
	body, head := "", map[string]bool{}
	for index, unit := range asked.Packages {
		var inits []string
		for at, file := range unit.files {
			text, more := rewrite(unit, file, unit.Sources[at].Text, index == len(asked.Packages)-1)
			body += fmt.Sprintf("\n// %s/%s\n\n%s\n", file.Name.Name, filepath.Base(unit.Sources[at].Path), text)
			inits = append(inits, more...)
			for _, one := range file.Imports {
				if path, _ := strconv.Unquote(one.Path.Value); one.Name != nil && one.Name.Name == "_" && asked.Exports[path] != "" {
					head["_ "+one.Path.Value] = true
				}
			}
		}
		// Variables get their values in the order in which they stand, so this comes before the next package's.
		if len(inits) > 0 {
			body += fmt.Sprintf("\nvar _ = func() bool { %s(); return true }()\n", strings.Join(inits, "(); "))
		}
	}
	for key, name := range imports {
		path := strings.TrimSpace(key)
		head[strings.TrimPrefix(name+" ", path[strings.LastIndex(path, "/")+1:]+" ")+strconv.Quote(path)] = true
	}
	var lines []string
	for line := range head {
		lines = append(lines, line)
	}
	sort.Strings(lines)
	text, err := format.Source([]byte("package main\n\nimport (\n" + strings.Join(lines, "\n") + "\n)\n" + body))
	must(err)
	bytes, err = json.Marshal(map[string]interface{}{"text": string(text), "shrunk": shrunk(string(text)), "obstacles": obstacles})
	must(err)
	must(os.WriteFile("answer.json", bytes, 0o666))
}

// Makes one file of a Java bot, by what the compiler says each name means. See src/bots/languages/java/bundle.ts.
// Arguments: the main class, how many sources there are, and javac's options. The sources are 0.txt and so on, in the
// working folder. It writes bundle.txt there, and prints `file N` and `library NAME` for those that are used,
// `renamed NAME`, and `stop N LINE WHY` for what would not mean the same.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.*;
import javax.tools.*;

public class ShowdownBundler {
    static Trees trees;
    static Elements elements;
    /** Of the bot's top-level classes: where each is, and what it is called once packages are gone. */
    static final Map<Element, CompilationUnitTree> homes = new LinkedHashMap<>();
    static final Map<Element, String> names = new HashMap<>();
    /** By simple name, the class that has it. Null if it is anything else's, which would hide a class of that name. */
    static final Map<String, Element> taken = new HashMap<>();
    /** One of these hides a class only where that stands before a dot. */
    static final Set<String> variables = new HashSet<>();
    static final Set<String> imports = new TreeSet<>();
    static final List<CompilationUnitTree> used = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        List<JavaFileObject> sources = new ArrayList<>();
        for (int index = 0; index < Integer.parseInt(args[1]); index++)
            sources.add(source(index, Files.readString(Path.of(index + ".txt"))));
        List<String> options = Arrays.asList(args).subList(2, args.length);
        List<CompilationUnitTree> units = analyse(sources, options, null);

        for (CompilationUnitTree unit : units) {
            new TreePathScanner<Void, Void>() {
                @Override
                public Void visitClass(ClassTree tree, Void none) {
                    if (getCurrentPath().getParentPath().getLeaf() == unit) homes.put(trees.getElement(getCurrentPath()), unit);
                    else taken.put(tree.getSimpleName().toString(), null);
                    if (trees.getElement(getCurrentPath()) instanceof TypeElement) {
                        for (Element member : elements.getAllMembers((TypeElement) trees.getElement(getCurrentPath())))
                            if (member instanceof TypeElement) taken.put(member.getSimpleName().toString(), null);
                            else if (member instanceof VariableElement) variables.add(member.getSimpleName().toString());
                    }
                    return super.visitClass(tree, none);
                }

                @Override
                public Void visitTypeParameter(TypeParameterTree tree, Void none) {
                    taken.put(tree.getName().toString(), null);
                    return super.visitTypeParameter(tree, none);
                }

                @Override
                public Void visitVariable(VariableTree tree, Void none) {
                    variables.add(tree.getName().toString());
                    return super.visitVariable(tree, none);
                }
            }.scan(unit, null);
        }
        String[] path = args[0].split("\\$");
        Element main = homes.keySet().stream().filter(one -> one.toString().equals(path[0])).findFirst().get();
        boolean isPlayer = path.length == 1 && main.getSimpleName().contentEquals("Player");
        taken.put("Player", isPlayer ? main : null);
        if (isPlayer) names.put(main, "Player");
        path[0] = nameOf(main);

        StringBuilder body = new StringBuilder();
        if (!isPlayer) {
            body.append("\nclass Player {\n    public static void main(java.lang.String[] args) throws java.lang.Throwable {\n");
            body.append("        " + String.join(".", path) + ".main(args);\n    }\n}\n");
        }
        for (int index = 0; index < used.size(); index++) {
            body.append("\n" + new Rewriter(used.get(index)).text().strip() + "\n");
            System.out.println("file " + units.indexOf(used.get(index)));
        }
        String bundle = String.join("", imports) + body;
        Files.writeString(Path.of("bundle.txt"), bundle);

        List<Use> meant = new Meanings(used, 0).uses;
        for (Use use : meant)
            if (use.meaning.startsWith("java.lang.Class.forName("))
                use.stop(units, "finds a class by its name, and in one file the classes have other names.");
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        List<CompilationUnitTree> whole = analyse(List.of(source(0, bundle)), options, problems);
        // The check then gives the compiler's own words.
        if (problems.getDiagnostics().stream().anyMatch(one -> one.getKind() == Diagnostic.Kind.ERROR)) return;
        List<Use> got = new Meanings(whole, isPlayer ? 0 : 1).uses;
        for (int index = 0; index < meant.size(); index++) {
            Use use = meant.get(index);
            if (index < got.size() && got.get(index).meaning.equals(use.meaning)) continue;
            use.stop(units, "would not mean the same by " + use.name + " in one file, where no package keeps a member to itself. Rename it.");
            return;
        }
    }

    /** From here on, `trees` and `elements` are of these. */
    static List<CompilationUnitTree> analyse(
        List<JavaFileObject> sources, List<String> options, DiagnosticListener<JavaFileObject> listener
    ) throws Exception {
        JavacTask task =
            (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, listener, options, null, sources);
        trees = Trees.instance(task);
        elements = task.getElements();
        List<CompilationUnitTree> units = new ArrayList<>();
        task.parse().forEach(units::add);
        task.analyze();
        return units;
    }

    static JavaFileObject source(int index, String text) {
        return new SimpleJavaFileObject(URI.create("string:///Source" + index + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean leniently) {
                return text;
            }

            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
    }

    static boolean isTopLevel(Element element) {
        return element instanceof TypeElement && element.getEnclosingElement() instanceof PackageElement;
    }

    static boolean isTaken(String name) {
        return taken.containsKey(name) || variables.contains(name);
    }

    /** How to write a class anywhere in the bundle. The first to want a simple name has it. */
    static String nameOf(Element type) {
        String simple = type.getSimpleName().toString();
        if (!isTopLevel(type)) return nameOf(type.getEnclosingElement()) + "." + simple;
        if (homes.containsKey(type) && !used.contains(homes.get(type))) used.add(homes.get(type));
        if (names.containsKey(type)) return names.get(type);
        String name = simple;
        if (homes.containsKey(type)) {
            for (int number = 2; isTaken(name); number++) name = simple + number;
            if (!name.equals(simple)) System.out.println("renamed " + name);
        } else {
            String home = elements.getPackageOf(type).getQualifiedName().toString();
            ModuleElement module = elements.getModuleOf(type);
            if (module != null && module.isUnnamed()) System.out.println("library " + home);
            if (isTaken(simple)) name = type.toString();
            else if (!home.equals("java.lang")) imports.add("import " + type + ";\n");
        }
        taken.put(name, type);
        names.put(type, name);
        return name;
    }

    /** A method, a constructor or a variable that the code uses, or what a method overrides. */
    static class Use {
        CompilationUnitTree unit;
        long line;
        String name;
        String meaning;

        void stop(List<CompilationUnitTree> units, String why) {
            System.out.println("stop " + units.indexOf(unit) + " " + line + " " + why);
        }
    }

    /** All uses in order. What the bot declares goes by its number, so they are the same whatever it is called. */
    static class Meanings extends TreePathScanner<Void, Void> {
        final List<Use> uses = new ArrayList<>();
        final Map<Element, Integer> numbers = new HashMap<>();
        boolean isNumbered;

        Meanings(List<CompilationUnitTree> units, int classesOfOurs) {
            for (boolean pass : new boolean[] {false, true}) {
                isNumbered = pass;
                for (CompilationUnitTree unit : units)
                    unit.getTypeDecls().stream().skip(classesOfOurs).forEach(type -> scan(new TreePath(new TreePath(unit), type), null));
            }
        }

        String keyOf(Element element) {
            if (numbers.containsKey(element)) return "#" + numbers.get(element);
            if (element instanceof TypeElement) return element.toString();
            // The compiler's own members of a class of the bot's, such as `values`, have its name in their types.
            Element owner = element.getEnclosingElement();
            return (owner == null ? "" : keyOf(owner)) + "." + (numbers.containsKey(owner) ? element.getSimpleName() : element);
        }

        void note(Tree tree, Element element, String meaning) {
            Use use = new Use();
            use.unit = getCurrentPath().getCompilationUnit();
            use.line = use.unit.getLineMap().getLineNumber(Math.max(0, trees.getSourcePositions().getStartPosition(use.unit, tree)));
            use.name = (element.getKind() == ElementKind.CONSTRUCTOR ? element.getEnclosingElement() : element).getSimpleName().toString();
            use.meaning = meaning;
            uses.add(use);
        }

        Void declares() {
            Element element = trees.getElement(getCurrentPath());
            if (!isNumbered && element != null) numbers.putIfAbsent(element, numbers.size());
            return null;
        }

        Void uses(Tree tree) {
            Element element = isNumbered ? trees.getElement(getCurrentPath()) : null;
            if (element instanceof ExecutableElement || element instanceof VariableElement) note(tree, element, keyOf(element));
            return null;
        }

        void findOverridden(ExecutableElement method, TypeElement type, Set<String> found) {
            for (Element other : type.getEnclosedElements())
                if (other instanceof ExecutableElement && elements.overrides(method, (ExecutableElement) other, (TypeElement) method.getEnclosingElement()))
                    found.add(keyOf(other));
            if (type.getSuperclass() instanceof DeclaredType)
                findOverridden(method, (TypeElement) ((DeclaredType) type.getSuperclass()).asElement(), found);
        }

        @Override
        public Void visitClass(ClassTree tree, Void none) {
            return super.visitClass(tree, declares());
        }

        @Override
        public Void visitVariable(VariableTree tree, Void none) {
            return super.visitVariable(tree, declares());
        }

        @Override
        public Void visitMethod(MethodTree tree, Void none) {
            Element method = trees.getElement(getCurrentPath());
            if (isNumbered && method != null) {
                Set<String> overridden = new TreeSet<>();
                findOverridden((ExecutableElement) method, (TypeElement) method.getEnclosingElement(), overridden);
                note(tree, method, overridden.toString());
            }
            return super.visitMethod(tree, declares());
        }

        @Override
        public Void visitIdentifier(IdentifierTree tree, Void none) {
            return uses(tree);
        }

        @Override
        public Void visitMemberSelect(MemberSelectTree tree, Void none) {
            return super.visitMemberSelect(tree, uses(tree));
        }

        @Override
        public Void visitMemberReference(MemberReferenceTree tree, Void none) {
            return super.visitMemberReference(tree, uses(tree));
        }

        @Override
        public Void visitNewClass(NewClassTree tree, Void none) {
            return super.visitNewClass(tree, uses(tree));
        }
    }

    static class Rewriter extends TreePathScanner<Void, Void> {
        final CompilationUnitTree unit;
        final String text;
        /** By start, the end and the replacement. Several trees may share one place, as in `Cell a, b`. */
        final TreeMap<Integer, Map.Entry<Integer, String>> edits = new TreeMap<>();

        Rewriter(CompilationUnitTree unit) throws Exception {
            this.unit = unit;
            text = unit.getSourceFile().getCharContent(true).toString();
        }

        String text() {
            scan(unit, null);
            StringBuilder result = new StringBuilder(text);
            edits.descendingMap().forEach((start, edit) -> result.replace(start, edit.getKey(), edit.getValue()));
            return result.toString();
        }

        int start(Tree tree) {
            return (int) trees.getSourcePositions().getStartPosition(unit, tree);
        }

        /** Negative for what the compiler has added. */
        int end(Tree tree) {
            return (int) trees.getSourcePositions().getEndPosition(unit, tree);
        }

        void replace(int start, int end, String replacement) {
            edits.put(start, Map.entry(end, replacement));
        }

        /** The first such word in a range that is not in a comment or a string. */
        void replaceWord(int from, int to, String word, String replacement) {
            String pattern = "//.*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\]|\\\\.)*+\"|\\p{javaJavaIdentifierPart}+";
            Matcher matcher = Pattern.compile(pattern).matcher(text).region(from, to);
            while (matcher.find()) {
                if (!matcher.group().equals(word)) continue;
                replace(matcher.start(), matcher.end(), replacement);
                return;
            }
        }

        Void drop(Tree tree) {
            replace(start(tree), end(tree) + (text.startsWith("\n", end(tree)) ? 1 : 0), "");
            return null;
        }

        @Override
        public Void visitPackage(PackageTree tree, Void none) {
            return drop(tree);
        }

        @Override
        public Void visitImport(ImportTree tree, Void none) {
            return drop(tree);
        }

        void rename(Tree tree, ModifiersTree modifiers, Element type) {
            if (homes.containsKey(type) && end(tree) > 0)
                replaceWord(Math.max(start(tree), end(modifiers)), end(tree), type.getSimpleName().toString(), nameOf(type));
        }

        @Override
        public Void visitClass(ClassTree tree, Void none) {
            Element type = trees.getElement(getCurrentPath());
            ModifiersTree modifiers = tree.getModifiers();
            // A public class must be in the file of its name.
            if (homes.containsKey(type) && end(modifiers) > 0) replaceWord(start(modifiers), end(modifiers), "public", "");
            rename(tree, modifiers, type);
            return super.visitClass(tree, none);
        }

        @Override
        public Void visitMethod(MethodTree tree, Void none) {
            if (tree.getName().contentEquals("<init>"))
                rename(tree, tree.getModifiers(), trees.getElement(getCurrentPath()).getEnclosingElement());
            return super.visitMethod(tree, none);
        }

        @Override
        public Void visitMemberSelect(MemberSelectTree tree, Void none) {
            Element element = trees.getElement(getCurrentPath());
            if (!isTopLevel(element) || end(tree) < 0) return super.visitMemberSelect(tree, none);
            replace(start(tree), end(tree), nameOf(element));
            return null;
        }

        @Override
        public Void visitIdentifier(IdentifierTree tree, Void none) {
            Element element = trees.getElement(getCurrentPath());
            String name = tree.getName().toString();
            if (element == null || end(tree) < 0 || !text.substring(start(tree), end(tree)).equals(name)) return null;
            if (isTopLevel(element)) replace(start(tree), end(tree), nameOf(element));
            else if (isImported(element)) replace(start(tree), end(tree), nameOf(importedFrom(element)) + "." + name);
            return null;
        }

        /** Whether it is a member that only an import could have brought here. No import can name a class with no package. */
        boolean isImported(Element member) {
            Element owner = member.getEnclosingElement();
            boolean isType = member instanceof TypeElement;
            if (!(owner instanceof TypeElement) || !(isType || member.getModifiers().contains(Modifier.STATIC))) return false;
            Tree parent = getCurrentPath().getParentPath().getLeaf();
            if (member.getKind() == ElementKind.ENUM_CONSTANT && parent.getKind().name().matches("CASE|CONSTANT_CASE_LABEL")) return false;
            if (parent instanceof NewClassTree && ((NewClassTree) parent).getEnclosingExpression() != null && isType) return false;
            for (TreePath path = getCurrentPath(); path.getParentPath() != null; path = path.getParentPath()) {
                Tree around = path.getParentPath().getLeaf();
                if (!(around instanceof ClassTree) || !((ClassTree) around).getMembers().contains(path.getLeaf())) continue;
                if (elements.getAllMembers((TypeElement) trees.getElement(path.getParentPath())).contains(member)) return false;
            }
            return importedFrom(member) != null;
        }

        /** The class that the import names, which may have inherited the member from one that is out of reach. */
        Element importedFrom(Element member) {
            for (ImportTree one : unit.getImports()) {
                MemberSelectTree select = (MemberSelectTree) one.getQualifiedIdentifier();
                if (!select.getIdentifier().contentEquals("*") && !select.getIdentifier().equals(member.getSimpleName())) continue;
                TypeElement type = elements.getTypeElement(select.getExpression().toString());
                if (type != null && elements.getAllMembers(type).contains(member)) return type;
            }
            return null;
        }
    }
}

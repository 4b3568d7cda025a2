// Makes one file of a Java bot, by what the compiler says each name means. See src/bots/languages/java/bundle.ts.
// Arguments: the main class, how many sources there are, and javac's options. The sources are 0.txt and so on, in the
// working folder. It writes bundle.txt there, and prints `file N` and `library NAME` for those that are used.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.util.*;
import javax.tools.*;

public class ShowdownBundler {
    static Trees trees;
    static Elements elements;
    /** Of the bot's top-level classes: where each is, and what it is called once packages are gone. */
    static final Map<Element, CompilationUnitTree> homes = new LinkedHashMap<>();
    static final Map<Element, String> names = new HashMap<>();
    /** By simple name, the class that has it. Null if it is a nested one's. */
    static final Map<String, Element> taken = new HashMap<>();
    static final Set<String> imports = new TreeSet<>();
    static final List<CompilationUnitTree> used = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        List<JavaFileObject> sources = new ArrayList<>();
        for (int index = 0; index < Integer.parseInt(args[1]); index++) sources.add(source(index));
        List<String> options = Arrays.asList(args).subList(2, args.length);
        JavacTask task =
            (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources);
        trees = Trees.instance(task);
        elements = task.getElements();
        List<CompilationUnitTree> units = new ArrayList<>();
        task.parse().forEach(units::add);
        task.analyze();

        for (CompilationUnitTree unit : units) {
            new TreePathScanner<Void, Void>() {
                @Override
                public Void visitClass(ClassTree tree, Void none) {
                    if (getCurrentPath().getParentPath().getLeaf() == unit) homes.put(trees.getElement(getCurrentPath()), unit);
                    else taken.put(tree.getSimpleName().toString(), null);
                    return super.visitClass(tree, none);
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
        Files.writeString(Path.of("bundle.txt"), String.join("", imports) + body);
    }

    static JavaFileObject source(int index) throws Exception {
        String text = Files.readString(Path.of(index + ".txt"));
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

    /** How to write a class anywhere in the bundle. The first to want a simple name has it. */
    static String nameOf(Element type) {
        String simple = type.getSimpleName().toString();
        if (!isTopLevel(type)) return nameOf(type.getEnclosingElement()) + "." + simple;
        if (homes.containsKey(type) && !used.contains(homes.get(type))) used.add(homes.get(type));
        if (names.containsKey(type)) return names.get(type);
        String name = simple;
        if (homes.containsKey(type)) {
            for (int number = 2; taken.containsKey(name); number++) name = simple + number;
        } else {
            String home = elements.getPackageOf(type).getQualifiedName().toString();
            ModuleElement module = elements.getModuleOf(type);
            if (module != null && module.isUnnamed()) System.out.println("library " + home);
            if (taken.containsKey(simple)) name = type.toString();
            else if (!home.equals("java.lang")) imports.add("import " + type + ";\n");
        }
        taken.put(name, type);
        names.put(type, name);
        return name;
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

// Makes one file of a C# bot, by what the compiler says each name means. See src/bots/languages/csharp/bundle.ts.
// The working folder has projects.json, with each project after those that it refers to. It writes answer.json there.
//
// The files' `using`s all go to the top. A name that would then mean something else is written in full.
using System.Text;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var json = new JsonSerializerOptions(JsonSerializerDefaults.Web);
var projects = JsonSerializer.Deserialize<Project[]>(File.ReadAllText("projects.json"), json);
File.WriteAllText("answer.json", JsonSerializer.Serialize(new Bundler(projects).Answer(), json));

record Source(string Path, string Text);

record Project(string Path, string[] Symbols, string[] Refers, string Usings, Source[] Sources);

record Obstacle(string File, int Line, string Why);

class Bundler
{
    static readonly CSharpParseOptions Syntax = new(LanguageVersion.Preview);
    static readonly MetadataReference[] Framework = Directory
        .GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "*.dll")
        .Intersect(((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")).Split(Path.PathSeparator))
        .Select(path => (MetadataReference)MetadataReference.CreateFromFile(path))
        .ToArray();

    readonly List<SemanticModel> files = new();
    readonly List<Obstacle> obstacles = new();
    /// <summary>What stands for a name that has to be written in full.</summary>
    readonly Dictionary<SyntaxToken, string> inFull = new();

    public Bundler(Project[] projects)
    {
        var compiled = new Dictionary<string, CSharpCompilation>();
        foreach (var project in projects)
        {
            var syntax = Syntax.WithPreprocessorSymbols(project.Symbols);
            var trees = project.Sources.Append(new Source("", project.Usings))
                .Select(source => CSharpSyntaxTree.ParseText(source.Text, syntax, source.Path))
                .ToList();
            var others = project.Refers.Where(compiled.ContainsKey).Select(path => compiled[path].ToMetadataReference());
            var compilation = Compile(Path.GetFileNameWithoutExtension(project.Path), trees, others, project == projects[^1]);
            compiled[project.Path] = compilation;
            files.InsertRange(0, trees.Select(tree => compilation.GetSemanticModel(tree)));
        }
        // Statements that are in no class must come first.
        files = files.OrderBy(file => !RootOf(file).Members.OfType<GlobalStatementSyntax>().Any()).ToList();
    }

    static CSharpCompilation Compile(string name, IEnumerable<SyntaxTree> trees, IEnumerable<MetadataReference> others, bool isProgram) =>
        CSharpCompilation.Create(name, trees, Framework.Concat(others),
            new(isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

    static CompilationUnitSyntax RootOf(SemanticModel file) => file.SyntaxTree.GetCompilationUnitRoot();

    public object Answer()
    {
        var uses = files.SelectMany(UsesIn).ToList();
        var head = string.Concat(Conditions(uses).Concat(Usings()));
        var writer = Write(head, isTight: false);
        foreach (var (node, symbol) in Changed(uses, writer))
            if (node is SimpleNameSyntax name && FullName(name, symbol) is string full) inFull[name.Identifier] = full;
        if (inFull.Count > 0) writer = Write(head, isTight: false);
        foreach (var (node, symbol) in Changed(uses, writer))
            Stop(node, $"would not mean the same by {symbol.Name} in one file, where every file has the usings of all. Rename it, or name its class.");
        return new { text = writer.Text.ToString(), shrunk = Write(head, isTight: true).Text.ToString(), obstacles };
    }

    void Stop(SyntaxNode node, string why) =>
        obstacles.Add(new(node.SyntaxTree.FilePath, node.GetLocation().GetLineSpan().StartLinePosition.Line + 1, why));

    static bool IsUse(SyntaxNode node) =>
        node is SimpleNameSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax or ElementAccessExpressionSyntax or QueryClauseSyntax or SelectOrGroupClauseSyntax;

    static IEnumerable<(SyntaxNode Node, ISymbol Symbol)> UsesIn(SemanticModel file) =>
        from member in RootOf(file).Members
        from node in member.DescendantNodesAndSelf()
        where IsUse(node) && node is not IdentifierNameSyntax { IsVar: true }
        let symbol = file.GetSymbolInfo(node).Symbol
        where symbol is not null and not (ILocalSymbol or IParameterSymbol or IRangeVariableSymbol or ILabelSymbol or ITypeParameterSymbol)
        select (node, symbol);

    static string KeyOf(ISymbol symbol) =>
        symbol == null ? null : ((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition.GetDocumentationCommentId() ?? symbol.Name;

    /// <summary>The uses that mean something else in what has been written, or nothing.</summary>
    static List<(SyntaxNode, ISymbol)> Changed(List<(SyntaxNode Node, ISymbol Symbol)> uses, Writer writer)
    {
        var tree = CSharpSyntaxTree.ParseText(writer.Text.ToString(), Syntax);
        var whole = Compile("bundle", new[] { tree }, Array.Empty<MetadataReference>(), true).GetSemanticModel(tree);
        return uses.Where(use =>
        {
            var last = tree.GetRoot().FindToken(writer.Ends[use.Node.GetLastToken()] - 1);
            var same = last.Parent.AncestorsAndSelf().FirstOrDefault(node => node.RawKind == use.Node.RawKind && node.GetLastToken() == last);
            // An alias may have become a keyword, or a generic type.
            return same != null && KeyOf(whole.GetSymbolInfo(same).Symbol) != KeyOf(use.Symbol);
        }).ToList();
    }

    /// <summary>Null for a name after a dot, and for what only an object has.</summary>
    static string FullName(SimpleNameSyntax name, ISymbol symbol)
    {
        var isAfterDot = name.GetFirstToken().GetPreviousToken().Kind() is SyntaxKind.DotToken or SyntaxKind.MinusGreaterThanToken or SyntaxKind.ColonColonToken;
        if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor }) symbol = symbol.ContainingType;
        if (isAfterDot || !(symbol.IsStatic || symbol is INamespaceOrTypeSymbol)) return null;
        var format = SymbolDisplayFormat.FullyQualifiedFormat;
        var full = symbol is INamespaceOrTypeSymbol && name is not GenericNameSyntax ? symbol.ToDisplayString(format)
            : symbol.ContainingSymbol is INamespaceSymbol { IsGlobalNamespace: true } ? $"global::{name.Identifier}"
            : $"{symbol.ContainingSymbol.ToDisplayString(format)}.{name.Identifier}";
        // There, a colon starts the format.
        return name.Ancestors().OfType<InterpolationSyntax>().Any() ? full.Replace("global::", "") : full;
    }

    /// <summary>Whether a call of a [Conditional] method is made goes by the symbols, and the site has its own.</summary>
    IEnumerable<string> Conditions(List<(SyntaxNode Node, ISymbol Symbol)> uses)
    {
        var states = new Dictionary<string, bool>();
        foreach (var (node, symbol) in uses)
            foreach (var attribute in symbol.GetAttributes().Where(one => one.AttributeClass?.Name == "ConditionalAttribute"))
            {
                var name = (string)attribute.ConstructorArguments[0].Value;
                var isOn = node.SyntaxTree.Options.PreprocessorSymbolNames.Contains(name);
                foreach (var directive in node.SyntaxTree.GetRoot().GetLeadingTrivia().Select(trivia => trivia.GetStructure()))
                    if (directive is DefineDirectiveTriviaSyntax { IsActive: true } on && on.Name.Text == name) isOn = true;
                    else if (directive is UndefDirectiveTriviaSyntax { IsActive: true } off && off.Name.Text == name) isOn = false;
                if (!states.TryAdd(name, isOn) && states[name] != isOn)
                    Stop(node, $"calls {symbol.Name}, which depends on {name}, and only some of the files define that.");
            }
        return states.Select(state => $"#{(state.Value ? "define" : "undef")} {state.Key}\n");
    }

    /// <summary>Without those of what is not there. Of two aliases of one name, the first stays.</summary>
    IEnumerable<string> Usings() =>
        files.SelectMany(file => RootOf(file).Usings.Where(one => one.Name == null || file.GetSymbolInfo(one.Name).Symbol != null))
            .Select(one => (Alias: one.Alias?.Name.ToString(), Text: $"{one.WithGlobalKeyword(default).WithoutTrivia()}\n"))
            .DistinctBy(one => one.Alias ?? one.Text)
            .Select(one => one.Text);

    Writer Write(string head, bool isTight)
    {
        var writer = new Writer(inFull, isTight);
        writer.Text.Append(head);
        foreach (var file in files.Where(file => RootOf(file).Members.Any()))
        {
            writer.Text.Append(isTight ? "\n" : $"\n// {Path.GetFileName(file.SyntaxTree.FilePath)}\n");
            foreach (var member in RootOf(file).Members) writer.Write(member);
        }
        return writer;
    }
}

/// <summary>Writes code without its directives and what those have switched off, and notes where each token ends.</summary>
class Writer(Dictionary<SyntaxToken, string> inFull, bool isTight)
{
    public readonly StringBuilder Text = new();
    public readonly Dictionary<SyntaxToken, int> Ends = new();

    public void Write(MemberDeclarationSyntax member)
    {
        var scoped = member as FileScopedNamespaceDeclarationSyntax;
        foreach (var token in member.DescendantTokens())
        {
            var word = token == scoped?.SemicolonToken ? " {" : inFull.GetValueOrDefault(token, token.Text);
            var isAsWritten = !isTight || token.Parent.Ancestors().OfType<InterpolatedStringExpressionSyntax>().Any();
            if (isAsWritten) Write(token.LeadingTrivia);
            else if (word != "" && token.GetPreviousToken().Span.End < token.SpanStart && WouldMerge(Text[^1], word[0]))
                Text.Append(token.HasLeadingTrivia ? '\n' : ' ');
            Ends[token] = Text.Append(word).Length;
            if (isAsWritten) Write(token.TrailingTrivia);
        }
        if (scoped != null) Text.Append("\n}");
        if (Text[^1] != '\n') Text.Append('\n');
    }

    void Write(SyntaxTriviaList all)
    {
        foreach (var trivia in all.Where(one => !one.IsDirective && !one.IsKind(SyntaxKind.DisabledTextTrivia)))
            Text.Append(trivia.ToFullString());
    }

    static bool IsWord(char one) => char.IsLetterOrDigit(one) || one > 127 || "_$@\\'\"".Contains(one);

    static bool WouldMerge(char last, char first) =>
        !"()[]{},;\n".Contains(last) && !"()[]{},;".Contains(first) && (IsWord(last) == IsWord(first) || (char.IsDigit(last) && first == '.'));
}

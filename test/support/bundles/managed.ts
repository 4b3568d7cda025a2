import { lines } from '../workspace';
import { type Cases, padding, SHRUNK } from './case';

const player = (value: string) =>
  `public class Player { public static void main(String[] args) { System.out.println(${value}); } }`;

export const JAVA_CASES: Cases = {
  'keeps a class from an inherited name, a type parameter and a variable': {
    files: {
      'src/main/java/Player.java': `${padding('//')}${player('new ai.Search<String>().best() + " /* " + (1 - -1)')}`,
      'src/main/java/ai/Search.java': lines(
        'package ai;\npublic class Search<Node> extends Thread {\n  int[] Grid = {};',
        '  public String best() { return new game.State().word + new game.Node().id + game.Grid.length; }\n}',
      ),
      'src/main/java/game/State.java': 'package game; public class State { public String word = "Ann"; }',
      'src/main/java/game/Node.java': 'package game; public class Node { public int id = 1; }',
      'src/main/java/game/Grid.java': 'package game; public class Grid { public static int length = 2; }',
    },
    says: 'Ann12 /* 2',
    warnings: [SHRUNK],
  },
  'stops where only a package kept a method from being called or overridden': {
    files: {
      'src/main/java/Player.java': player('args.length < 0 ? new game.Plan().pick(1) : "Ann"'),
      'src/main/java/game/Plan.java':
        'package game; public class Plan { public String pick(long a) { return "long"; } String pick(int a) { return "int"; } }',
    },
    failure: /^Line 1 of Player\.java would not mean the same by pick in one file/,
  },
};

const csproj = (properties = '', items = '') =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>${properties}</PropertyGroup><ItemGroup>${items}</ItemGroup></Project>`;

export const CSHARP_CASES: Cases = {
  "keeps each file's usings and symbols, in a project with no OutputType that refers to another": {
    files: {
      'Bot/Player.cs': lines(
        ...['using Game;', 'using Id = System.Int32;', 'using static System.Math;', padding('//')],
        'class Player { static void Main() { Id id = Abs(-1); var node = new Node();',
        '  System.Diagnostics.Debug.Assert(++id > 0);',
        '  Console.WriteLine($"{node.Word}  {id - -1} " + Ai.Search.Best() + @" /* "" "); } }',
      ),
      'Bot/Search.cs': lines(
        ...['using Tree;', 'using Id = System.String;', 'namespace Ai;', 'static class Search {'],
        ...[
          '#if FAST',
          '  public static Id Best() => new Node().Word + new List<Node>().Count;',
          '#else',
          '  not code',
          '#endif',
          '}',
        ],
      ),
      'Bot/Old.cs': '// Bundled by Showdown from Player.cs.\nclass Player { static void Main() {} }',
      'Bot/Bot.csproj': csproj(
        '<ImplicitUsings>enable</ImplicitUsings><DefineConstants>FAST</DefineConstants>',
        '<ProjectReference Include="../Core/Core.csproj" />',
      ),
      'Core/Nodes.cs': lines(
        'namespace Game { public class Node { public string Word = "game"; } }',
        'namespace Tree { public class Node { public string Word = "tree"; } }',
      ),
      'Core/Core.csproj': csproj(),
    },
    says: 'game  2 tree0 /* " ',
    warnings: [SHRUNK],
  },
  'stops where a call would reach the extension that another file uses': {
    files: {
      'Program.cs': 'using Wide;\nConsole.WriteLine(args.Length < 0 ? 1.Pick() + Other.Word : "Ann");',
      'Other.cs': lines(
        'using Narrow;\nclass Other { public static string Word = 1.Pick(); }',
        'namespace Wide { static class A { public static string Pick(this object one) => "wide"; } }',
        'namespace Narrow { static class B { public static string Pick(this int one) => "narrow"; } }',
      ),
    },
    failure: /^Line 2 of Program\.cs would not mean the same by Pick in one file/,
  },
};

export const GO_CASES: Cases = {
  'keeps apart the names of its packages, and starts them in order': {
    files: {
      'main.go': lines(
        ...[
          'package main',
          'import ("fmt"; "math/rand"; "bot/game"; t "bot/tree"; . "strings")',
          padding('//'),
        ],
        ...['type Node struct { game.State; size int }', 'var first = game.Ready', 'func (Node) secret() {}'],
        'func main() {',
        '  State := game.New(); node := Node{State: State, size: 5}',
        '  fmt.Println(first, node.State.Size(), node.size, t.New().Depth, len(ToUpper("a/*")), rand.Intn(1), game.Knows(node), 1 - -1)',
        '}',
      ),
      'game/game.go': lines(
        ...[
          '//go:build !never',
          '',
          'package game',
          'import "crypto/rand"',
          'var _ = rand.Reader',
          'var Ready int',
        ],
        ...[
          'func init() { Ready = len(2) }',
          'func len(a int) int { return a }',
          'type State struct{ size int }',
        ],
        ...['func New() State { return State{size: 3} }', 'func (s State) Size() int { return s.size }'],
        'func Knows(one interface{}) bool { _, ok := one.(interface{ secret() }); return ok }',
      ),
      'game/other.go': '//go:build never\n\npackage game\nvar Ready = 9\n',
      'tree/tree.go': 'package tree\ntype Node struct{ Depth int }\nfunc New() Node { return Node{4} }\n',
      'go.mod': 'module bot\ngo 1.18\n',
    },
    says: '2 3 5 4 3 0 false 2',
    warnings: [SHRUNK],
  },
  'takes the files beside it, with no module': {
    files: {
      'bot.go': 'package main\nimport "fmt"\n// Stays.\nfunc main() { fmt.Println(name()) }\n',
      'name.go': 'package main\nimport "fmt"\nfunc name() string { return fmt.Sprint("Ann") }\n',
      'rival.go': 'package main\nfunc main() {}\n',
    },
    says: 'Ann',
    has: /\/\/ Stays\./,
  },
  "stops where the site's older Go would share a loop's variable": {
    files: {
      'bot.go': lines(
        ...['package main', 'import "fmt"', 'func main() {', '  var kept []*int'],
        '  for _, one := range []int{1, 2} { fmt.Sscan("3", &one) }',
        '  for _, one := range []int{1, 2} { kept = append(kept, &one) }',
        ...['  fmt.Println(len(kept))', '}'],
      ),
      'go.mod': 'module bot\ngo 1.22\n',
    },
    failure: /^Line 6 of bot\.go keeps the loop's one, [^.]*\. Start the loop's body with one := one\.$/,
  },
  'stops at an embedded file': {
    files: {
      'bot.go':
        'package main\nimport (_ "embed"; "fmt")\n//go:embed name.txt\nvar name string\nfunc main() { fmt.Println(name) }\n',
      'name.txt': 'Ann',
      'go.mod': 'module bot\ngo 1.18\n',
    },
    failure: /^Line 3 of bot\.go embeds a file/,
  },
};

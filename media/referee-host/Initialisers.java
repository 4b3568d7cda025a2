import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Java initialises a class when it is first used, which may be in the middle of a match. This shows that it makes no
 * difference when that happens: each initialiser, with all that it calls, depends on nothing that can change, and changes
 * nothing but its own class. Whatever it cannot show that of is refused.
 */
class Initialisers {
  private static final Pattern HARMLESS = Pattern.compile(
      "\\[.*|java\\.lang\\.(Object|Enum|String\\w*|Integer|Long|Short|Byte|Double|Float|Boolean|Character|Record|Iterable|Math)#.*"
      + "|java\\.lang\\.(System#arraycopy|Class#(desiredAssertionStatus|get(Simple)?Name)|\\w+(Exception|Error)#<init>|invoke\\..*)"
      + "|java\\.(util|text|math)\\..*|com\\.google\\.(gson|common\\.collect)\\..*|org\\.(apache\\.commons\\.logging|slf4j)\\..*");
  private static final Pattern UNREPEATABLE = Pattern.compile(
      ".*(Math#random|\\.Date#|Calendar#|UUID#|Timer#|ThreadLocalRandom#|Splittable|Executor|ForkJoin|Generator|prefs\\.).*");
  private static final Pattern DRAWS = Pattern.compile("java\\.util\\.(Random#(?!<init>).*|Collections#shuffle)");
  /** A library may call these on an object that it is handed. */
  private static final Pattern CALLED_BACK = Pattern.compile("hashCode|equals|toString|compare(To)?|iterator|apply\\w*|test|accept|get");

  private final GameLoader loader;
  /** By class, the other classes that its initialiser uses. */
  private final Map<String, Set<String>> uses = new HashMap<>();
  /** Some initialiser makes a generator with no seed. */
  boolean hasChance;

  Initialisers(GameLoader loader) throws Exception {
    this.loader = loader;
    // Checking one class may load others.
    for (int index = 0; index < loader.loaded.size(); index++) check(loader.loaded.get(index));
    for (String name : uses.keySet()) {
      if (reaches(name, name, new HashSet<>())) throw new IllegalStateException(name + " is initialised in a circle");
    }
  }

  private boolean reaches(String from, String goal, Set<String> seen) {
    for (String next : uses.getOrDefault(from, new HashSet<>())) {
      if (next.equals(goal) || (seen.add(next) && reaches(next, goal, seen))) return true;
    }
    return false;
  }

  private static Field fieldOf(Class<?> owner, String name) throws NoSuchFieldException {
    for (Class<?> one = owner; one != null; one = one.getSuperclass()) {
      for (Field field : one.getDeclaredFields()) if (field.getName().equals(name)) return field;
    }
    return owner.getField(name);
  }

  private static boolean isConstant(Field field) {
    Class<?> type = field.getType();
    if (!Modifier.isFinal(field.getModifiers())) return false;
    if (type.isPrimitive() || type == String.class || type == Pattern.class || field.isSynthetic()) return true;
    if (!type.isEnum()) return false;
    for (Field own : type.getDeclaredFields()) {
      if (!Modifier.isStatic(own.getModifiers()) && !Modifier.isFinal(own.getModifiers())) return false;
    }
    return true;
  }

  private void check(Class<?> own) throws Exception {
    List<ClassFile.Reference> references = new ArrayList<>();
    Set<ClassFile.Method> seen = new HashSet<>();
    follow(own, Pattern.compile("<clinit>"), null, references, seen);
    if (seen.isEmpty()) return;
    Set<String> used = new HashSet<>();
    boolean isUnseeded = false, draws = false;
    for (int index = 0; index < references.size(); index++) {
      ClassFile.Reference reference = references.get(index);
      String called = reference.owner + "#" + reference.name;
      boolean isField = reference.opcode == ClassFile.GETSTATIC || reference.opcode == ClassFile.PUTSTATIC;
      if (reference.opcode == ClassFile.INVOKEDYNAMIC) continue;
      if (!GameLoader.isOfGame(reference.owner)) {
        if (reference.opcode == ClassFile.NEW) continue;
        if (!HARMLESS.matcher(called).matches() || UNREPEATABLE.matcher(called).matches()) refuse(own, called);
        isUnseeded |= reference.type.equals("()V") && called.equals("java.util.Random#<init>");
        isUnseeded |= reference.type.equals("(Ljava/util/List;)V") && reference.name.equals("shuffle");
        draws |= DRAWS.matcher(called).matches();
        continue;
      }
      Class<?> owner = loader.loadClass(reference.owner);
      if (isField) {
        Field field = fieldOf(owner, reference.name);
        owner = field.getDeclaringClass();
        // The compiler's table for a switch takes only an enum's numbers.
        boolean isSteady = isConstant(field) || (own.isSynthetic() && field.isEnumConstant());
        if (owner != own && (reference.opcode == ClassFile.PUTSTATIC || !isSteady)) refuse(own, called);
      } else if (reference.opcode == ClassFile.NEW) {
        for (Class<?> one = owner; one != null; one = one.getSuperclass()) follow(one, CALLED_BACK, null, references, seen);
      } else {
        Pattern name = Pattern.compile(Pattern.quote(reference.name));
        boolean isVirtual = reference.opcode == ClassFile.INVOKEVIRTUAL || reference.opcode == ClassFile.INVOKEINTERFACE;
        for (Class<?> one : new ArrayList<>(loader.loaded)) {
          boolean isInherited = one.isAssignableFrom(owner) && (one == owner || !reference.name.equals("<init>"));
          if (isInherited || (isVirtual && owner.isAssignableFrom(one))) follow(one, name, reference.type, references, seen);
        }
      }
      if (owner != own) used.add(owner.getName());
    }
    if (isUnseeded && draws) refuse(own, "chance");
    hasChance |= isUnseeded;
    if (own.getSuperclass() != null) used.add(own.getSuperclass().getName());
    uses.put(own.getName(), used);
  }

  private static void refuse(Class<?> own, String what) {
    throw new IllegalStateException("The initialiser of " + own.getName() + " uses " + what);
  }

  /** Adds what the methods of this name and type refer to. */
  private static void follow(Class<?> owner, Pattern name, String type, List<ClassFile.Reference> references, Set<ClassFile.Method> seen)
      throws ClassNotFoundException, IOException {
    if (!GameLoader.isOfGame(owner.getName())) return;
    ClassFile file = GameLoader.fileOf(owner.getName());
    for (ClassFile.Method method : file.methods) {
      if (!name.matcher(method.name).matches() || (type != null && !type.equals(method.type)) || !seen.add(method)) continue;
      references.addAll(method.references);
      for (ClassFile.Reference reference : method.references) {
        if (reference.opcode == ClassFile.INVOKEDYNAMIC) references.addAll(file.handles);
      }
    }
  }
}

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** The static fields of some classes, and all that can be reached from them, as they once were. */
class Statics {
  /** These never change, or are shared by all matches in any case. */
  private static final Pattern LEFT_ALONE = Pattern.compile(
      "java\\.lang\\.(String|Class|Object|Integer|Long|Short|Byte|Double|Float|Boolean|Character)|java\\.math\\..*"
      + "|java\\.util\\.(Locale|Currency|regex\\.Pattern|\\w*ResourceBundle)"
      + "|(org\\.apache\\.(commons\\.)?logging|org\\.slf4j|ch\\.qos\\.logback)\\..*|com\\.google\\.gson\\.Gson");
  /** These are only their fields. Any other object of a library's may have state elsewhere. */
  private static final Pattern PLAIN = Pattern.compile(
      "java\\.lang\\.StringBu\\w+|java\\.text\\..*|com\\.google\\.common\\.collect\\..*"
      + "|java\\.util\\.(?!Weak|Timer|Scanner)[\\w$/]+|java\\.util\\.concurrent\\.(Concurrent|atomic\\.).*");
  private static final int MAX_OBJECTS = 200_000;

  private static class Held {
    Object owner, value;
    Field field;
  }

  private final List<Held> fields = new ArrayList<>();
  /** Each array, with a copy of it. */
  private final IdentityHashMap<Object, Object> arrays = new IdentityHashMap<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Object> waiting = new ArrayList<>();
  /** The states of generators that may have no seed. One of those must not give the same numbers twice. */
  private final Set<Object> chances = Collections.newSetFromMap(new IdentityHashMap<>());

  Statics(List<Class<?>> classes, boolean hasChance) throws IllegalAccessException {
    for (Class<?> one : classes) hold(one, null);
    while (!waiting.isEmpty()) {
      Object object = waiting.remove(waiting.size() - 1);
      Class<?> type = object.getClass();
      if (seen.size() > MAX_OBJECTS) throw new IllegalStateException("The static fields hold too much");
      if (type.isArray()) {
        int length = Array.getLength(object);
        arrays.put(object, Array.newInstance(type.getComponentType(), length));
        System.arraycopy(object, 0, arrays.get(object), 0, length);
        if (object instanceof Object[]) for (Object element : (Object[]) object) reach(element);
      } else if (GameLoader.isOfGame(type.getName()) || PLAIN.matcher(type.getName()).matches()) {
        for (Class<?> one = type; one != Enum.class && one != null; one = one.getSuperclass()) hold(one, object);
      } else if (!(object instanceof Enum)) {
        throw new IllegalStateException("A static field holds a " + type.getName());
      }
    }
    for (Held held : fields) {
      if (hasChance && held.owner instanceof Random && held.value instanceof AtomicLong) chances.add(held.value);
    }
  }

  private void reach(Object value) {
    if (value != null && seen.add(value) && !LEFT_ALONE.matcher(value.getClass().getName()).matches()) waiting.add(value);
  }

  /** With no owner, its static fields. */
  private void hold(Class<?> type, Object owner) throws IllegalAccessException {
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) != (owner == null)) continue;
      field.setAccessible(true);
      Held held = new Held();
      held.owner = owner;
      held.field = field;
      held.value = field.get(owner);
      fields.add(held);
      if (!field.getType().isPrimitive()) reach(held.value);
    }
  }

  void restore() throws IllegalAccessException {
    for (Held held : fields) {
      Object now = held.field.get(held.owner);
      if (held.field.getType().isPrimitive() ? Objects.equals(now, held.value) : now == held.value) continue;
      if (chances.contains(held.owner)) throw new IllegalStateException("A static generator with no seed was used");
      held.field.set(held.owner, held.value);
    }
    arrays.forEach((array, copy) -> System.arraycopy(copy, 0, array, 0, Array.getLength(copy)));
  }
}

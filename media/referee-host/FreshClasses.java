import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Gives each match the game's classes as a new JVM would have them, for games keep counters in static fields. Loading them
 * again does that, but loses their compiled code. So where Initialisers and Statics allow it, they are kept, and their
 * static fields are put back.
 */
class FreshClasses {
  private final Set<String> known = new LinkedHashSet<>();
  private GameLoader loader;
  private String league;
  /** Null while the classes are not kept. It covers the first `covered` of the loader's. */
  private Statics statics;
  private int covered, threads;
  private boolean canKeep = !Boolean.getBoolean("showdown.reload");

  GameLoader forMatch(String league) {
    boolean isSame = league.equals(this.league);
    this.league = league;
    try {
      if (canKeep && isSame) return kept();
    } catch (Exception | LinkageError reason) {
      if (Boolean.getBoolean("showdown.explain")) reason.printStackTrace();
      canKeep = false;
    }
    statics = null;
    threads = Thread.activeCount();
    return loader = new GameLoader();
  }

  private GameLoader kept() throws Exception {
    if (Thread.activeCount() > threads) throw new IllegalStateException("The game has left a thread running");
    for (; statics != null && covered < loader.loaded.size(); covered++) {
      if (hasState(loader.loaded.get(covered))) statics = null;
    }
    if (statics != null) {
      statics.restore();
      return loader;
    }
    for (Class<?> one : loader.loaded) known.add(one.getName());
    loader = new GameLoader();
    for (String name : known) loader.loadClass(name);
    int checked;
    boolean hasChance;
    do {
      hasChance = new Initialisers(loader).hasChance;
      checked = loader.loaded.size();
      for (int index = 0; index < checked; index++) {
        Class<?> one = loader.loaded.get(index);
        Class.forName(one.getName(), true, loader);
        // This loads the types of its fields, as Statics would.
        one.getDeclaredFields();
      }
    } while (checked < loader.loaded.size());
    statics = new Statics(loader.loaded, hasChance);
    covered = checked;
    return loader;
  }

  private static boolean hasState(Class<?> type) throws Exception {
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) return true;
    }
    for (ClassFile.Method method : GameLoader.fileOf(type.getName()).methods) {
      if (method.name.equals("<clinit>")) return true;
    }
    return false;
  }
}

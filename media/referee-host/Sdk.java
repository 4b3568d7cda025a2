import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * One match on CodinGame's SDK. It starts the SDK as RefereeMain does, but keeps hold of the GameManager, and tells in two
 * blocks of its own what the protocol leaves out:
 *
 * SHOWDOWN_GRACE has the ms that the SDK adds to each limit, and of which a bot may use some twice.
 *
 * SHOWDOWN_OUT says that a player was deactivated with a reason. It has the seat, the number of that tooltip in its turn,
 * and where the referee did it: "caught" in a catch block, "reading" in the try block that takes the players' answers, or
 * "later".
 */
class Sdk {
  static final String MAIN = "com.codingame.gameengine.core.RefereeMain";
  private static final String CORE = "com.codingame.gameengine.core.";
  private static final String DRAWING = "com.codingame.gameengine.module.entities.GraphicEntityModule";

  private final GameLoader loader;
  private final PrintStream out;
  /** Null if the SDK is not as we know it. The match is then played with no more ado. */
  private Object manager;
  private boolean hasTold;

  Sdk(GameLoader loader, PrintStream out) {
    this.loader = loader;
    this.out = out;
  }

  private Field field(String owner, String name) throws ReflectiveOperationException {
    Field field = loader.loadClass(CORE + owner).getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private Object newManager(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> module = loader.loadClass(CORE + "GameEngineModule").getDeclaredConstructor();
    module.setAccessible(true);
    List<Object> modules = new ArrayList<>();
    modules.add(module.newInstance());
    Class<?> key = Class.forName("com.google.inject.Key");
    Object injector = Class.forName("com.google.inject.Guice").getMethod("createInjector", Iterable.class).invoke(null, modules);
    Object generic = Class.forName("com.google.inject.util.Types")
        .getMethod("newParameterizedType", Type.class, Type[].class)
        .invoke(null, type, new Type[] {loader.loadClass(CORE + "AbstractPlayer")});
    return Class.forName("com.google.inject.Injector")
        .getMethod("getInstance", key)
        .invoke(injector, key.getMethod("get", Type.class).invoke(null, generic));
  }

  /** That module only turns entities into the viewer's data. The game's own drawing still runs. */
  private void dropFrames() throws ReflectiveOperationException {
    Field modules = field("GameManager", "registeredModules");
    List<Object> others = new ArrayList<Object>() {
      @Override
      public boolean add(Object module) {
        return module.getClass().getName().equals(DRAWING) || super.add(module);
      }
    };
    for (Object module : (List<?>) modules.get(manager)) others.add(module);
    modules.set(manager, others);
  }

  void play(InputStream in, boolean draws) throws ReflectiveOperationException {
    try {
      field("RefereeMain", "inProduction").setBoolean(null, true);
    } catch (NoSuchFieldException older) {
      // That SDK makes no such difference.
    }
    Method start = loader.loadClass(MAIN).getMethod("start", InputStream.class, PrintStream.class);
    try {
      Class<?> type = loader.loadClass(CORE + "GameManager");
      Method own = type.getDeclaredMethod("start", InputStream.class, PrintStream.class);
      own.setAccessible(true);
      manager = newManager(type);
      start = own;
      if (!draws) dropFrames();
    } catch (ClassNotFoundException | NoSuchMethodException | NoSuchFieldException unknown) {
      // RefereeMain knows better.
    }
    start.invoke(manager, in, out);
  }

  /** Called whenever the referee reads. */
  void look() {
    try {
      if (manager == null || hasTold || !field("GameManager", "initDone").getBoolean(manager)) return;
      hasTold = true;
      out.println("[[SHOWDOWN_GRACE] 1]\n" + grace());
      List<?> players = (List<?>) field("GameManager", "players").get(manager);
      for (int seat = 0; seat < players.size(); seat++) watch(players.get(seat), seat);
    } catch (ReflectiveOperationException unknown) {
      hasTold = true;
    }
  }

  private int grace() throws ReflectiveOperationException {
    int grace = 0;
    try {
      grace = field("GameManager", "SOFT_TIMELIMIT_EXTRA").getInt(null);
      return field("GameManager", "useTimebank").getBoolean(manager) ? 0 : grace;
    } catch (NoSuchFieldException older) {
      return grace;
    }
  }

  /** To add the tooltip, `deactivate` asks the player's provider for the manager. */
  private void watch(Object player, int seat) throws ReflectiveOperationException {
    Field provider = field("AbstractPlayer", "gameManagerProvider"), active = field("AbstractMultiplayerPlayer", "active");
    Object original = provider.get(player);
    provider.set(player, Proxy.newProxyInstance(provider.getType().getClassLoader(), new Class<?>[] {provider.getType()}, (proxy, method, args) -> {
      if (!active.getBoolean(player)) {
        provider.set(player, original);
        tellOut(seat, new Throwable().getStackTrace());
      }
      return method.invoke(original, args);
    }));
  }

  private void tellOut(int seat, StackTraceElement[] stack) throws Exception {
    boolean isDeactivating = false;
    String where = "later";
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().equals(CORE + "GameManager")) break;
      if (isDeactivating && !where.equals("caught")) where = placeOf(frame, where);
      isDeactivating |= frame.getMethodName().equals("deactivate");
    }
    int tooltip = ((List<?>) field("GameManager", "currentTooltips").get(manager)).size();
    if (isDeactivating) out.println("[[SHOWDOWN_OUT] 1]\n" + seat + " " + tooltip + " " + where);
  }

  private static String placeOf(StackTraceElement frame, String otherwise) throws Exception {
    String name = frame.getClassName(), where = otherwise;
    if (!GameLoader.isOfGame(name) || name.contains("$$Lambda")) return where;
    int line = frame.getLineNumber();
    for (ClassFile.Method method : GameLoader.fileOf(name).methods) {
      for (ClassFile.Guarded guarded : method.guarded) {
        if (!method.name.equals(frame.getMethodName()) || line < guarded.firstLine || line > guarded.lastLine) continue;
        if (line >= guarded.firstCatchLine && line > guarded.firstLine) return "caught";
        if (guarded.caught.contains(CORE + "AbstractPlayer$TimeoutException")) where = "reading";
      }
    }
    return where;
  }
}

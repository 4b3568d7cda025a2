import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Starts a Java bot once the JVM is up. When tracing, it notes where the bot prints, and where it is when it
 * times out: see src/bots/trace/trace-file.ts. Arguments: the class with main or a JAR that names it, then the bot's own.
 */
public class ShowdownLauncher {
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_FRAMES = 12;

  private static final Map<String, String> TABLES = new HashMap<>();

  private static OutputStream trace;
  private static int room = MAX_BYTES;

  public static void main(String[] args) throws Throwable {
    String path = System.getenv("SHOWDOWN_TRACE");
    if (path != null) startTracing(path);
    if (System.getenv("SHOWDOWN_SAMPLE") != null) startSampling(System.getenv("SHOWDOWN_SAMPLE").split(" ", 4));
    if (java.io.File.separatorChar == '\\') Runtime.getRuntime().addShutdownHook(new ChildReaper());
    seedMathRandom();
    Class<?> bot = Class.forName(args[0].endsWith(".jar") ? mainClassOf(args[0]) : args[0], false, ShowdownLauncher.class.getClassLoader());
    Method main = mainOf(bot);
    main.setAccessible(true);
    Object[] given = main.getParameterCount() == 0 ? new Object[0] : new Object[] {Arrays.copyOfRange(args, 1, args.length)};
    new FileOutputStream(FileDescriptor.err).write("\0showdown:ready\0".getBytes("UTF-8"));
    for (String hold = System.getenv("SHOWDOWN_HOLD"); hold != null && new File(hold).exists(); ) Thread.sleep(5);
    try {
      main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instanceOf(bot), given);
    } catch (InvocationTargetException thrown) {
      throw withoutOurFrames(thrown.getCause());
    }
  }

  /** It needs java.lang to be opened to us. If it is not, or is laid out otherwise, Math.random stays unseeded. */
  private static void seedMathRandom() {
    try {
      java.lang.reflect.Field field = Class.forName("java.lang.Math$RandomNumberGeneratorHolder").getDeclaredField("randomNumberGenerator");
      field.setAccessible(true);
      ((java.util.Random) field.get(null)).setSeed(Long.parseLong(System.getenv("SHOWDOWN_SEED")));
    } catch (ReflectiveOperationException | RuntimeException closed) {
      return;
    }
  }

  /** Windows has no process groups, so a bot that ends by itself must take its children along. Java 8 cannot. */
  private static final class ChildReaper extends Thread {
    @Override
    public void run() {
      try {
        Class<?> handle = Class.forName("java.lang.ProcessHandle");
        Object all = handle.getMethod("descendants").invoke(handle.getMethod("current").invoke(null));
        for (Object child : ((java.util.stream.Stream<?>) all).toArray()) handle.getMethod("destroyForcibly").invoke(child);
      } catch (ReflectiveOperationException tooOld) {
        return;
      }
    }
  }

  private static String mainClassOf(String path) throws IOException {
    try (java.util.jar.JarFile jar = new java.util.jar.JarFile(path)) {
      String name = jar.getManifest().getMainAttributes().getValue("Main-Class");
      if (name == null) throw new IllegalStateException("the bot must have exactly one main function");
      return name;
    }
  }

  private static Method mainOf(Class<?> bot) throws NoSuchMethodException {
    try {
      return bot.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException none) {
      return bot.getDeclaredMethod("main");
    }
  }

  private static Object instanceOf(Class<?> bot) throws ReflectiveOperationException {
    Constructor<?> constructor = bot.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private static Throwable withoutOurFrames(Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    int kept = frames.length;
    while (kept > 0 && !isOwn(frames[kept - 1])) kept--;
    for (int index = 0; index < kept; index++) {
      StackTraceElement frame = frames[index];
      if (lineOf(frame) == frame.getLineNumber()) continue;
      frames[index] = new StackTraceElement(frame.getClassName(), frame.getMethodName(), frame.getFileName(), lineOf(frame));
    }
    if (kept > 0) thrown.setStackTrace(Arrays.copyOf(frames, kept));
    return thrown;
  }

  /** Kotlin numbers inlined code past the end of the file. A table in the class has the line that called it. */
  private static int lineOf(StackTraceElement frame) {
    int line = frame.getLineNumber();
    if (!isOwn(frame) || !frame.getFileName().endsWith(".kt")) return line;
    Matcher row = Pattern.compile("(\\d+)#1:(\\d+)(?:,(\\d+))?").matcher(tableOf(frame.getClassName()));
    while (row.find()) {
      int from = Integer.parseInt(row.group(2));
      int count = row.group(3) == null ? 1 : Integer.parseInt(row.group(3));
      if (from <= line && line < from + count) return Integer.parseInt(row.group(1));
    }
    return line;
  }

  private static synchronized String tableOf(String type) {
    if (!TABLES.containsKey(type)) {
      InputStream bytes = ClassLoader.getSystemResourceAsStream(type.replace('.', '/') + ".class");
      String text = bytes == null ? "" : new Scanner(bytes, "ISO-8859-1").useDelimiter("\\A").next();
      int at = text.indexOf("*S KotlinDebug");
      TABLES.put(type, at < 0 ? "" : text.substring(at, text.indexOf("*E", at)));
    }
    return TABLES.get(type);
  }

  private static boolean isOwn(StackTraceElement frame) {
    String name = frame.getClassName();
    for (String prefix : new String[] {"java.", "jdk.", "sun.", "kotlin.", "ShowdownLauncher"}) {
      if (name.startsWith(prefix)) return false;
    }
    return frame.getFileName() != null;
  }

  private static void startTracing(final String path) throws IOException {
    trace = new FileOutputStream(path, true);
    OutputStream out = new FileOutputStream(FileDescriptor.out) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        if (room > 0) note("print", Arrays.copyOfRange(bytes, from, from + length), new Throwable().getStackTrace());
        super.write(bytes, from, length);
      }
    };
    System.setOut(new PrintStream(new BufferedOutputStream(out), true, "UTF-8"));

    final Thread main = Thread.currentThread();
    Thread watcher = new Thread("showdown") {
      @Override
      public void run() {
        try {
          for (File ask = new File(path + ".ask"); !ask.exists(); ) Thread.sleep(5);
          note("at", new byte[0], busyStack(main));
        } catch (InterruptedException stopped) {
          // The JVM is ending.
        }
      }
    };
    watcher.setDaemon(true);
    watcher.start();
  }

  /** See src/bots/sample/samples.ts. */
  private static void startSampling(final String[] order) throws IOException {
    final OutputStream notes = new FileOutputStream(order[3], true);
    final Thread main = Thread.currentThread();
    Thread sampler = new Thread("showdown") {
      @Override
      public void run() {
        try {
          for (;;) {
            java.util.concurrent.locks.LockSupport.parkNanos(1000 * Long.parseLong(order[0]));
            StackTraceElement[] frames = busyStack(main);
            boolean isReading = frames.length > 0 && frames[0].getClassName().equals("java.io.FileInputStream");
            StringBuilder line = new StringBuilder(isReading ? "sample 1 1" : "sample 1 0");
            for (StackTraceElement frame : frames) {
              if (!isOwn(frame) || line.length() > 4000) continue;
              String type = frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1);
              hex(line, pathOf(frame).getBytes("UTF-8")).append(' ').append(lineOf(frame));
              hex(line, ((type.endsWith("Kt") ? "" : type + ".") + frame.getMethodName()).getBytes("UTF-8"));
            }
            notes.write(line.append('\n').toString().getBytes("UTF-8"));
          }
        } catch (IOException full) {
          // There are samples enough.
        }
      }
    };
    sampler.setDaemon(true);
    sampler.start();
  }

  /** The main thread's, unless that has ended or only waits for another. */
  private static StackTraceElement[] busyStack(Thread main) {
    Thread.State state = main.getState();
    StackTraceElement[] chosen = main.getStackTrace();
    if (state != Thread.State.WAITING && state != Thread.State.TERMINATED) return chosen;
    for (Thread other : Thread.getAllStackTraces().keySet()) {
      if (other.getState() == Thread.State.WAITING) continue;
      StackTraceElement[] frames = other.getStackTrace();
      for (StackTraceElement frame : frames) {
        if (isOwn(frame)) return frames;
      }
    }
    return chosen;
  }

  private static String pathOf(StackTraceElement frame) {
    String type = frame.getClassName();
    return type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/') + frame.getFileName();
  }

  private static synchronized void note(String kind, byte[] data, StackTraceElement[] frames) {
    try {
      StringBuilder line = hex(new StringBuilder(kind), data);
      int left = MAX_FRAMES;
      for (StackTraceElement frame : frames) {
        if (isOwn(frame) && left-- > 0) hex(line, pathOf(frame).getBytes("UTF-8")).append(' ').append(lineOf(frame));
      }
      trace.write(line.append('\n').toString().getBytes("UTF-8"));
      room -= line.length();
    } catch (IOException full) {
      room = 0;
    }
  }

  private static StringBuilder hex(StringBuilder line, byte[] bytes) {
    line.append(' ');
    for (byte value : bytes) line.append(Character.forDigit(value >> 4 & 15, 16)).append(Character.forDigit(value & 15, 16));
    return line;
  }
}

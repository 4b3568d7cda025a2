import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has a copy of its own of the game's classes and the SDK's, and so of their static fields. */
class GameLoader extends ClassLoader {
  /** These keep no state of a game's, and are slow to load. */
  private static final String[] LIBRARIES = {
    "java.", "javax.", "jdk.", "sun.", "com.sun.", "jakarta.", "kotlin.", "com.google.", "org.apache.", "org.aopalliance.",
    "org.slf4j.", "org.objectweb.", "org.w3c.", "org.xml.", "net.sf.cglib."
  };
  private static final Map<String, byte[]> BYTES = new HashMap<>();
  private static final Map<String, ClassFile> FILES = new HashMap<>();

  final List<Class<?>> loaded = new ArrayList<>();

  static boolean isOfGame(String name) {
    for (String prefix : LIBRARIES) {
      if (name.startsWith(prefix)) return false;
    }
    return !name.startsWith("[");
  }

  private static synchronized byte[] bytesOf(String name) throws ClassNotFoundException {
    if (BYTES.containsKey(name)) return BYTES.get(name);
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) throw new ClassNotFoundException(name);
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      byte[] chunk = new byte[8192];
      for (int length; (length = in.read(chunk)) > 0; ) all.write(chunk, 0, length);
      BYTES.put(name, all.toByteArray());
      return BYTES.get(name);
    } catch (IOException unread) {
      throw new ClassNotFoundException(name, unread);
    }
  }

  static ClassFile fileOf(String name) throws ClassNotFoundException, IOException {
    if (!FILES.containsKey(name)) FILES.put(name, new ClassFile(bytesOf(name)));
    return FILES.get(name);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!isOfGame(name)) return super.loadClass(name, resolve);
    Class<?> known = findLoadedClass(name);
    if (known != null) return known;
    byte[] bytes = bytesOf(name);
    Class<?> defined = defineClass(name, bytes, 0, bytes.length);
    loaded.add(defined);
    return defined;
  }
}

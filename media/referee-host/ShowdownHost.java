import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Plays one match after another of a game on CodinGame's SDK, which is on the class path. It passes the protocol through,
 * and takes two more blocks. SHOWDOWN_MATCH, with a league and whether the viewer's data is wanted, ends any match and
 * begins the next, and is echoed as that begins. SHOWDOWN_WHERE has the trace of the game written to standard error.
 */
public class ShowdownHost {
  private static final FreshClasses CLASSES = new FreshClasses();

  /** One match's input. The referee may read ahead in it and close it, and the next match loses nothing. */
  private static class Match extends InputStream {
    final String league;
    final boolean draws;
    Runnable beforeBlock;
    final BlockingQueue<byte[]> blocks = new LinkedBlockingQueue<>();
    private ByteArrayInputStream block = new ByteArrayInputStream(new byte[0]);
    private boolean ended;

    Match(String[] lines) {
      league = lines[0];
      draws = Boolean.parseBoolean(lines[1]);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      if (block.available() == 0 && !ended) {
        beforeBlock.run();
        try {
          block = new ByteArrayInputStream(blocks.take());
        } catch (InterruptedException stopped) {
          throw new IOException(stopped);
        }
        ended = block.available() == 0;
      }
      return block.read(bytes, from, length);
    }
  }

  /** Runs on a thread of its own, so that the end of our input ends even a game that hangs. */
  private static void listen(BufferedReader in, BlockingQueue<Match> matches, Thread player) {
    try {
      Match match = null;
      for (String head; (head = in.readLine()) != null; ) {
        StringBuilder lines = new StringBuilder();
        int count = Integer.parseInt(head.substring(head.indexOf(' ') + 1, head.length() - 1));
        for (int line = 0; line < count; line++) lines.append(in.readLine()).append('\n');
        if (head.startsWith("[[SHOWDOWN_WHERE]")) {
          Throwable place = new Throwable("The referee is here:");
          place.setStackTrace(player.getStackTrace());
          place.printStackTrace();
        } else if (head.startsWith("[[SHOWDOWN_MATCH]")) {
          if (match != null) match.blocks.add(new byte[0]);
          matches.add(match = new Match(lines.toString().split("\n")));
        } else {
          match.blocks.add((head + "\n" + lines).getBytes(StandardCharsets.UTF_8));
        }
      }
    } catch (IOException gone) {
      // So is whoever started us.
    }
    Runtime.getRuntime().halt(0);
  }

  private static void play(Match match, PrintStream out) throws Throwable {
    System.setProperty("game.mode", "multi");
    System.setProperty("league.level", match.league);
    Sdk sdk = new Sdk(CLASSES.forMatch(match.league), out);
    match.beforeBlock = () -> {
      sdk.look();
      // Once for each step, and not for each line.
      out.flush();
    };
    try {
      sdk.play(match, match.draws);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
    throw new IllegalStateException("The referee ended without giving the scores.");
  }

  /** With an argument, it only says by its exit status whether the SDK is there. */
  public static void main(String[] args) throws Exception {
    if (args.length > 0) System.exit(ClassLoader.getSystemResource(Sdk.MAIN.replace('.', '/') + ".class") == null ? 1 : 0);
    final BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream out = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16), false, "UTF-8");
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(new PrintStream(new OutputStream() {
      @Override
      public void write(int unwanted) {}
    }));
    final BlockingQueue<Match> matches = new LinkedBlockingQueue<>();
    final Thread player = Thread.currentThread();
    new Thread(() -> listen(in, matches, player), "showdown").start();
    for (;;) {
      Match match = matches.take();
      out.println("\n[[SHOWDOWN_MATCH] 0]");
      try {
        play(match, out);
      } catch (Throwable failure) {
        // After the scores, or the referee's own FAIL, nobody reads this.
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        String[] lines = trace.toString().trim().split("\\r?\\n");
        out.println("[[FAIL] " + lines.length + "]\n" + String.join("\n", lines));
        out.flush();
      }
    }
  }
}

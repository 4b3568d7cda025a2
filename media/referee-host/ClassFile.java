import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What reflection does not tell of a class: what its methods refer to, and where their try and catch blocks are. */
class ClassFile {
  static final int GETSTATIC = 178, PUTSTATIC = 179, INVOKEVIRTUAL = 182, INVOKEINTERFACE = 185, INVOKEDYNAMIC = 186, NEW = 187;
  private static final int GOTO = 167, TABLESWITCH = 170, LOOKUPSWITCH = 171, WIDE = 196, IINC = 132;
  /** By opcode, the length of an instruction. */
  private static final String LENGTHS =
      "11111111111111112323322222111111111111111111111111111122222111111111111111111111111111111111111111111"
      + "11111111111111111111111111111113111111111111111111113333333333333333200111111333333355323113311043355";

  /** A field, a method or a class that an instruction names. */
  static class Reference {
    int opcode;
    String owner = "", name = "", type = "";
  }

  /** The lines of a try block and of its catch blocks. */
  static class Guarded {
    final List<String> caught = new ArrayList<>();
    int firstLine, firstCatchLine, lastLine;
  }

  static class Method {
    String name, type;
    final List<Reference> references = new ArrayList<>();
    final List<Guarded> guarded = new ArrayList<>();
  }

  final String name;
  final List<Method> methods = new ArrayList<>();
  /** The methods that its lambdas and method references stand for. */
  final List<Reference> handles = new ArrayList<>();
  private final DataInputStream in;
  private final Object[] pool;

  ClassFile(byte[] bytes) throws IOException {
    in = new DataInputStream(new ByteArrayInputStream(bytes));
    in.skipBytes(8);
    pool = new Object[in.readUnsignedShort()];
    List<Integer> handled = new ArrayList<>();
    for (int index = 1; index < pool.length; index++) {
      int tag = in.readByte();
      if (tag == 1) {
        pool[index] = in.readUTF();
      } else if (tag == 5 || tag == 6) {
        in.skipBytes(8);
        index++;
      } else if (tag == 15) {
        in.skipBytes(1);
        handled.add(in.readUnsignedShort());
      } else {
        boolean isShort = tag == 7 || tag == 8 || tag == 16 || tag == 19 || tag == 20;
        pool[index] = new int[] {in.readUnsignedShort(), isShort ? 0 : in.readUnsignedShort()};
      }
    }
    for (int index : handled) handles.add(referenceAt(INVOKEVIRTUAL, index));
    in.skipBytes(2);
    name = classAt(in.readUnsignedShort());
    in.skipBytes(2);
    in.skipBytes(2 * in.readUnsignedShort());
    for (int fields = in.readUnsignedShort(); fields > 0; fields--) readMember();
    for (int count = in.readUnsignedShort(); count > 0; count--) methods.add(readMember());
  }

  private String classAt(int index) {
    return ((String) pool[((int[]) pool[index])[0]]).replace('/', '.');
  }

  private Reference referenceAt(int opcode, int index) {
    Reference reference = new Reference();
    reference.opcode = opcode;
    if (opcode == NEW) reference.owner = classAt(index);
    if (opcode == NEW || opcode == INVOKEDYNAMIC) return reference;
    int[] entry = (int[]) pool[index], nameAndType = (int[]) pool[entry[1]];
    reference.owner = classAt(entry[0]);
    reference.name = (String) pool[nameAndType[0]];
    reference.type = (String) pool[nameAndType[1]];
    return reference;
  }

  private Method readMember() throws IOException {
    Method method = new Method();
    in.skipBytes(2);
    method.name = (String) pool[in.readUnsignedShort()];
    method.type = (String) pool[in.readUnsignedShort()];
    for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
      boolean isCode = pool[in.readUnsignedShort()].equals("Code");
      int length = in.readInt();
      if (isCode) readCode(method);
      else in.skipBytes(length);
    }
    return method;
  }

  private int[][] readTable(int columns) throws IOException {
    int[][] rows = new int[in.readUnsignedShort()][columns];
    for (int[] row : rows) for (int column = 0; column < columns; column++) row[column] = in.readUnsignedShort();
    return rows;
  }

  private static int after(ByteBuffer code, int at) {
    int opcode = code.get(at) & 255, aligned = (at + 4) & ~3;
    if (opcode == WIDE) return at + ((code.get(at + 1) & 255) == IINC ? 6 : 4);
    if (opcode == TABLESWITCH) return aligned + 12 + 4 * (code.getInt(aligned + 8) - code.getInt(aligned + 4) + 1);
    if (opcode == LOOKUPSWITCH) return aligned + 8 + 8 * code.getInt(aligned + 4);
    return at + LENGTHS.charAt(opcode) - '0';
  }

  private void readCode(Method method) throws IOException {
    in.skipBytes(4);
    ByteBuffer code = ByteBuffer.allocate(in.readInt());
    in.readFully(code.array());
    int[][] handlers = readTable(4), lines = {};
    for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
      boolean isLines = pool[in.readUnsignedShort()].equals("LineNumberTable");
      int length = in.readInt();
      if (isLines) lines = readTable(2);
      else in.skipBytes(length);
    }
    List<int[]> jumps = new ArrayList<>();
    for (int at = 0; at < code.limit(); at = after(code, at)) {
      int opcode = code.get(at) & 255;
      if (opcode == GOTO) jumps.add(new int[] {at, at + code.getShort(at + 1)});
      boolean isNaming = opcode == GETSTATIC || opcode == PUTSTATIC || (opcode >= INVOKEVIRTUAL && opcode <= NEW);
      if (isNaming) method.references.add(referenceAt(opcode, code.getShort(at + 1) & 0xffff));
    }
    for (int[] handler : handlers) {
      if (handler[3] != 0) method.guarded.add(guardedBy(handler, handlers, jumps, lines));
    }
  }

  /** A handler is the start and the end of its try block, its own start, and what it catches. */
  private Guarded guardedBy(int[] own, int[][] handlers, List<int[]> jumps, int[][] lines) {
    Guarded guarded = new Guarded();
    int first = own[2], last = own[2];
    for (int[] other : handlers) {
      if (other[0] != own[0] || other[1] != own[1] || other[3] == 0) continue;
      guarded.caught.add(classAt(other[3]));
      first = Math.min(first, other[2]);
      last = Math.max(last, other[2]);
    }
    // The try block ends by jumping over its catch blocks. Where it does not, they end with the loop or the method.
    int end = Integer.MAX_VALUE;
    for (int[] jump : jumps) {
      if (jump[0] + 3 == first && jump[1] > last) end = jump[1];
      if (jump[0] > last && jump[1] <= own[0]) end = Math.min(end, jump[0]);
    }
    for (int[] line : lines) {
      if (line[0] <= own[0]) guarded.firstLine = line[1];
      if (line[0] <= first) guarded.firstCatchLine = line[1];
      if (line[0] >= own[0] && line[0] < end) guarded.lastLine = Math.max(guarded.lastLine, line[1]);
    }
    return guarded;
  }
}

package dev.firesteel.core.data.serializer;

import dev.firesteel.core.data.serializer.ClassFile.Callee;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The methods of one class that only compute with numbers: they use no field or array, do not
 * divide whole numbers, and call only each other and the JDK's and Scala's arithmetic.
 */
final class PureMethods {
  private static final Set<String> NUMBER_CLASSES =
      Set.of(
          "java/lang/Boolean",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Double",
          "java/lang/Math");
  private static final Set<String> NUMBER_METHODS =
      Set.of(
          "valueOf",
          "booleanValue",
          "intValue",
          "longValue",
          "doubleValue",
          "sum",
          "min",
          "max",
          "abs",
          "compare");

  private static final int LDC = 18;
  private static final int LDC2_W = 20;
  private static final int INVOKEVIRTUAL = 182;
  private static final int INVOKESTATIC = 184;

  /** Ranges of harmless opcodes: the first, the last, and the bytes of each one's operands. */
  private static final int[][] HARMLESS = {
    {0, 15, 0}, // constants
    {16, 16, 1}, // bipush
    {17, 17, 2}, // sipush
    {21, 25, 1}, // loads of variables
    {26, 45, 0},
    {54, 58, 1}, // stores to variables
    {59, 78, 0},
    {87, 107, 0}, // the stack; add, subtract and multiply
    {110, 111, 0}, // fdiv and ddiv
    {114, 131, 0}, // frem, drem, negation and bits
    {132, 132, 2}, // iinc
    {133, 152, 0}, // conversions and comparisons
    {153, 167, 2}, // jumps
    {172, 177, 0}, // returns
    {192, 192, 2}, // checkcast
    {198, 199, 2} // ifnull and ifnonnull
  };

  private final String className;
  private final Class<?> neighbour;
  private final boolean receiverIsExact;
  private @Nullable ClassFile file;

  /**
   * @param receiverIsExact false if a subclass may override, so that only static methods count
   */
  PureMethods(String className, Class<?> neighbour, boolean receiverIsExact) {
    this.className = className;
    this.neighbour = neighbour;
    this.receiverIsExact = receiverIsExact;
  }

  boolean isPure(String name, String descriptor) {
    return isPure(new Callee(className, name, descriptor), new HashSet<>());
  }

  private boolean isPure(Callee method, Set<String> visited) {
    if (isArithmetic(method)) {
      return true;
    }
    if (file == null) {
      file = ClassFile.find(className, neighbour);
    }
    if (file == null || !method.owner().equals(className)) {
      return false;
    }
    ClassFile.Body body = file.method(method.name(), method.descriptor());
    return body != null
        && !Modifier.isSynchronized(body.access)
        && (receiverIsExact || Modifier.isStatic(body.access))
        && (!visited.add(method.name() + method.descriptor())
            || isPure(file, ByteBuffer.wrap(body.code), visited));
  }

  private boolean isPure(ClassFile host, ByteBuffer code, Set<String> visited) {
    boolean pure = true;
    while (pure && code.hasRemaining()) {
      int opcode = Byte.toUnsignedInt(code.get());
      if (opcode >= LDC && opcode <= LDC2_W) {
        pure = host.isNumber(opcode == LDC ? Byte.toUnsignedInt(code.get()) : code.getChar());
      } else if (opcode >= INVOKEVIRTUAL && opcode <= INVOKESTATIC) {
        pure = isPure(host.callee(code.getChar()), visited);
      } else {
        pure = trySkipHarmless(opcode, code);
      }
    }
    return pure;
  }

  private static boolean trySkipHarmless(int opcode, ByteBuffer code) {
    for (int[] range : HARMLESS) {
      if (opcode >= range[0] && opcode <= range[1]) {
        code.position(code.position() + range[2]);
        return true;
      }
    }
    return false;
  }

  private static boolean isArithmetic(Callee method) {
    return method.owner().equals("scala/runtime/BoxesRunTime")
        ? method.name().startsWith("boxTo") || method.name().startsWith("unboxTo")
        : NUMBER_CLASSES.contains(method.owner())
            && NUMBER_METHODS.contains(method.name())
            && !method.descriptor().contains("String");
  }
}

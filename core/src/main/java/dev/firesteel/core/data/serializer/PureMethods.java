package dev.firesteel.core.data.serializer;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The methods of one class that only compute with numbers: they use no field or array, do not
 * divide whole numbers, and call only each other and the JDK's and Scala's arithmetic.
 */
final class PureMethods extends ClassVisitor {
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
  private static final int NO_PLAIN_CODE =
      Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_SYNCHRONIZED;

  private final String className;
  private final boolean receiverIsExact;

  /** By name and descriptor: the class's methods that each calls, if it does nothing else wrong. */
  private final Map<String, Set<String>> candidates = new HashMap<>();

  private PureMethods(String className, boolean receiverIsExact) {
    super(Opcodes.ASM9);
    this.className = className;
    this.receiverIsExact = receiverIsExact;
  }

  /**
   * @param receiverIsExact false if a subclass may override, so that only static methods count
   */
  static PureMethods of(String className, Class<?> neighbour, boolean receiverIsExact) {
    PureMethods methods = new PureMethods(className, receiverIsExact);
    if (!ClassFiles.tryVisit(className, neighbour, methods)) {
      methods.candidates.clear();
    }
    return methods;
  }

  static boolean isArithmetic(String owner, String name, String descriptor) {
    return owner.equals("scala/runtime/BoxesRunTime")
        ? name.startsWith("boxTo") || name.startsWith("unboxTo")
        : NUMBER_CLASSES.contains(owner)
            && NUMBER_METHODS.contains(name)
            && !descriptor.contains("String");
  }

  boolean isPure(String nameAndDescriptor) {
    return isPure(nameAndDescriptor, new HashSet<>());
  }

  private boolean isPure(String method, Set<String> visited) {
    Set<String> callees = candidates.get(method);
    return callees != null
        && (!visited.add(method) || callees.stream().allMatch(callee -> isPure(callee, visited)));
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] thrown) {

    boolean isKnownCode = receiverIsExact || (access & Opcodes.ACC_STATIC) != 0;
    return isKnownCode && (access & NO_PLAIN_CODE) == 0 ? new Body(name + descriptor) : null;
  }

  private final class Body extends MethodVisitor {
    private final String method;
    private final Set<String> callees = new HashSet<>();
    private boolean pure = true;

    Body(String method) {
      super(Opcodes.ASM9);
      this.method = method;
    }

    @Override
    public void visitInsn(int opcode) {
      boolean usesArray = opcode >= Opcodes.IALOAD && opcode <= Opcodes.SASTORE;
      boolean divides =
          opcode == Opcodes.IDIV
              || opcode == Opcodes.LDIV
              || opcode == Opcodes.IREM
              || opcode == Opcodes.LREM;
      // After the returns come arraylength, athrow and the monitors.
      pure &= !usesArray && !divides && opcode <= Opcodes.RETURN;
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      pure &= opcode != Opcodes.NEWARRAY;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      pure &= opcode == Opcodes.CHECKCAST;
    }

    @Override
    public void visitLdcInsn(Object constant) {
      pure &= constant instanceof Number;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (owner.equals(className)) {
        callees.add(name + descriptor);
      } else {
        pure &= isArithmetic(owner, name, descriptor);
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      pure = false;
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      pure = false;
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
      pure = false;
    }

    @Override
    public void visitEnd() {
      if (pure) {
        candidates.put(method, callees);
      }
    }
  }
}

package dev.firesteel.core.data.serializer;

import java.lang.invoke.SerializedLambda;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds a lambda's source line in its host's class file. */
final class LambdaSource extends ClassVisitor {
  private final String method;
  private @Nullable String file;
  private int line = -1;

  private LambdaSource(String method) {
    super(Opcodes.ASM9);
    this.method = method;
  }

  /** Such as {@code Report.java:41}; null for a method reference, or without debug information. */
  static @Nullable String lineOf(SerializedLambda lambda, Class<?> lambdaClass) {
    String method = lambda.getImplMethodName();
    if (!method.startsWith("lambda$") && !method.startsWith("$anonfun$")) {
      return null;
    }
    LambdaSource source = new LambdaSource(method);
    ClassFiles.tryVisit(lambda.getImplClass(), lambdaClass, source);
    return source.file == null || source.line < 0 ? null : source.file + ":" + source.line;
  }

  @Override
  public void visitSource(@Nullable String source, @Nullable String debug) {
    file = source;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] thrown) {
    if (!name.equals(method)) {
      return null;
    }
    return new MethodVisitor(api) {
      @Override
      public void visitLineNumber(int number, Label start) {
        line = line < 0 ? number : line;
      }
    };
  }
}

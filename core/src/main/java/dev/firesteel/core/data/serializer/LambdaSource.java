package dev.firesteel.core.data.serializer;

import java.lang.invoke.SerializedLambda;
import org.jspecify.annotations.Nullable;

/** Finds a lambda's source line in its host's class file. */
final class LambdaSource {
  private LambdaSource() {}

  /** Such as {@code Report.java:41}; null for a method reference, or without debug information. */
  static @Nullable String lineOf(SerializedLambda lambda, Class<?> lambdaClass) {
    String method = lambda.getImplMethodName();
    if (!method.startsWith("lambda$") && !method.startsWith("$anonfun$")) {
      return null;
    }
    ClassFile host = ClassFile.find(lambda.getImplClass(), lambdaClass);
    if (host == null || host.sourceFile() == null) {
      return null;
    }
    ClassFile.Body body = host.method(method, lambda.getImplMethodSignature());
    return body == null || body.firstLine < 0 ? null : host.sourceFile() + ":" + body.firstLine;
  }
}

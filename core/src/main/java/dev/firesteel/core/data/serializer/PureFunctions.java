package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Recognises functions such as {@code Long::sum} and {@code _ + _}, which touch nothing but their
 * arguments and do not throw. A program cannot tell when they are called. Thread-safe.
 */
public final class PureFunctions {
  /** One of the engine's functions, which is as pure as the program's that it calls. */
  public interface Adapter {
    Object function();
  }

  private final Map<Class<?>, Boolean> known = new ConcurrentHashMap<>();

  /** False where there is any doubt. */
  public boolean isPure(Object function) {
    return function instanceof Adapter adapter
        ? isPure(adapter.function())
        : known.computeIfAbsent(function.getClass(), type -> examine(function));
  }

  /** A method that the class inherits is not in its file, and so counts as impure. */
  private static boolean hasOnlyPureCalls(Class<?> type) {
    PureMethods methods = new PureMethods(type.getName().replace('.', '/'), type, true);
    for (Method method : type.getMethods()) {
      String name = method.getName();
      if ((name.equals("call") || name.equals("apply"))
          && !methods.isPure(
              name,
              MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                  .descriptorString())) {
        return false;
      }
    }
    return true;
  }

  private static boolean examine(Object function) {
    Class<?> type = function.getClass();
    try {
      SerializedLambda lambda = LambdaCodec.serialFormOf(function);
      if (lambda == null) {
        return hasOnlyPureCalls(type);
      }
      return new PureMethods(lambda.getImplClass(), type, false)
          .isPure(lambda.getImplMethodName(), lambda.getImplMethodSignature());
    } catch (IOException | LinkageError unreadable) {
      return false;
    }
  }
}

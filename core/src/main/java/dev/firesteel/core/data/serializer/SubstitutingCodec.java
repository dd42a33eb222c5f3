package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries, inside closures, a class whose only hooks are a final {@code writeReplace} and {@code
 * readResolve}. Accumulators and broadcasts are such, and would otherwise send their whole stage
 * through a Java stream for every task.
 */
record SubstitutingCodec(ObjectCodec fields, Method writeReplace, Method readResolve)
    implements Codec.Named {

  /** Null if the class has any other hooks. */
  static @Nullable SubstitutingCodec of(Class<?> type) {
    List<Method> hooks = ClassLayout.hookMethods(type);
    Method writeReplace = inheritable(hooks, "writeReplace");
    Method readResolve = inheritable(hooks, "readResolve");
    if (hooks.size() != 2 || writeReplace == null || readResolve == null || type.isRecord()) {
      return null;
    }
    ClassLayout layout = ClassLayout.ofFields(type);
    return layout == null
        ? null
        : new SubstitutingCodec(new ObjectCodec(layout), writeReplace, readResolve);
  }

  private static @Nullable Method inheritable(List<Method> hooks, String name) {
    for (Method hook : hooks) {
      if (hook.getName().equals(name)
          && hook.getModifiers() == (Modifier.PROTECTED | Modifier.FINAL)
          && hook.getParameterCount() == 0
          && hook.getReturnType() == Object.class
          && hook.trySetAccessible()) {
        return hook;
      }
    }
    return null;
  }

  @Override
  public String name() {
    return fields.name();
  }

  @Override
  public int shape() {
    return fields.shape();
  }

  @Override
  public boolean isImmutable() {
    return false;
  }

  @Override
  public boolean accepts(Object value) {
    try {
      Object replacement = writeReplace.invoke(value);
      return replacement != null && replacement.getClass() == value.getClass();
    } catch (ReflectiveOperationException e) {
      // The Java stream meets the same failure, and reports it.
      return false;
    }
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    fields.write(encoder, call(writeReplace, value));
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    return call(readResolve, fields.read(decoder));
  }

  private static Object call(Method hook, Object value) throws IOException {
    try {
      return hook.invoke(value);
    } catch (ReflectiveOperationException e) {
      throw Reflection.unwrap(e);
    }
  }
}

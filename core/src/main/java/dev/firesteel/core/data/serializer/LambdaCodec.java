package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Carries the lambdas of one expression. All that {@link SerializedLambda} says of them, apart from
 * what they capture, is in the codec's name.
 */
final class LambdaCodec implements Codec.Named {
  /** No class name starts so. */
  static final String PREFIX = "/";

  private final String name;

  /**
   * In a codec made for writing, the lambda's writeReplace; in one for reading, its host's factory.
   */
  private final Method method;

  private final String[] parts;
  private final int methodKind;
  private final int captured;

  private LambdaCodec(String name, Method method) {
    this.name = name;
    this.method = method;
    this.parts = name.substring(PREFIX.length()).split("\\.");
    this.methodKind = Integer.parseInt(parts[4]);
    this.captured = Integer.parseInt(parts[9]);
  }

  /** A codec for writing, or null if this is no serializable lambda that is open to reflection. */
  static @Nullable LambdaCodec of(Object lambda) throws IOException {
    Method writeReplace = writeReplaceOf(lambda);
    if (writeReplace == null || !(invoke(writeReplace, lambda) instanceof SerializedLambda form)) {
      return null;
    }
    // No name or signature in a class file has a full stop.
    String name =
        String.join(
            ".",
            PREFIX + form.getCapturingClass(),
            form.getFunctionalInterfaceClass(),
            form.getFunctionalInterfaceMethodName(),
            form.getFunctionalInterfaceMethodSignature(),
            Integer.toString(form.getImplMethodKind()),
            form.getImplClass(),
            form.getImplMethodName(),
            form.getImplMethodSignature(),
            form.getInstantiatedMethodType(),
            Integer.toString(form.getCapturedArgCount()));
    return new LambdaCodec(name, writeReplace);
  }

  /** A codec for reading. */
  static LambdaCodec named(String name, UserClasses classes) throws IOException {
    String host = name.substring(PREFIX.length(), name.indexOf('.')).replace('/', '.');
    try {
      Method factory =
          classes.load(host).getDeclaredMethod("$deserializeLambda$", SerializedLambda.class);
      factory.setAccessible(true);
      return new LambdaCodec(name, factory);
    } catch (NoSuchMethodException e) {
      throw UserClasses.differs(host);
    }
  }

  /** Null if this is no serializable lambda that is open to reflection. */
  static @Nullable SerializedLambda serialFormOf(Object object) throws IOException {
    Method writeReplace = writeReplaceOf(object);
    return writeReplace != null && invoke(writeReplace, object) instanceof SerializedLambda form
        ? form
        : null;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    if (captured > 0) {
      SerializedLambda form = (SerializedLambda) invoke(method, value);
      for (int i = 0; i < captured; i++) {
        encoder.writeValue(form.getCapturedArg(i));
      }
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    Class<?> host = method.getDeclaringClass();
    SerializedLambda form =
        new SerializedLambda(
            host,
            parts[1],
            parts[2],
            parts[3],
            methodKind,
            parts[5],
            parts[6],
            parts[7],
            parts[8],
            decoder.readValues(new Object[captured]));
    try {
      return invoke(method, null, form);
    } catch (IllegalArgumentException noSuchLambda) {
      throw UserClasses.differs(host.getName());
    }
  }

  @Override
  public boolean isImmutable() {
    return true;
  }

  private static @Nullable Method writeReplaceOf(Object object) {
    if (!object.getClass().isHidden()
        || !(object instanceof Serializable)
        || Reflection.isJdks(object.getClass())) {
      return null;
    }
    try {
      Method writeReplace = object.getClass().getDeclaredMethod("writeReplace");
      return writeReplace.trySetAccessible() ? writeReplace : null;
    } catch (NoSuchMethodException notALambda) {
      return null;
    }
  }

  private static Object invoke(Method method, @Nullable Object target, Object... arguments)
      throws IOException {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw Reflection.unwrap(e);
    }
  }
}

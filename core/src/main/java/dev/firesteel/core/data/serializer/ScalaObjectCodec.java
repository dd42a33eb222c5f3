package dev.firesteel.core.data.serializer;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Carries a Scala {@code object}, such as a case object, {@code None} or {@code Nil}, by name. */
final class ScalaObjectCodec implements Codec.Named {
  private final Object instance;

  ScalaObjectCodec(Object instance) {
    this.instance = instance;
  }

  /** Null unless this is the class of an object that belongs to no instance. */
  static @Nullable Object instanceOf(Class<?> type) {
    if (!type.getName().endsWith("$")) {
      return null;
    }
    try {
      Field module = type.getDeclaredField("MODULE$");
      boolean usable = Modifier.isStatic(module.getModifiers()) && module.trySetAccessible();
      return usable && module.getType() == type ? module.get(null) : null;
    } catch (ReflectiveOperationException none) {
      return null;
    }
  }

  @Override
  public String name() {
    return ScalaCodecs.PREFIX + instance.getClass().getName();
  }

  @Override
  public boolean accepts(Object value) {
    return value == instance;
  }

  @Override
  public void write(Encoder encoder, Object value) {}

  @Override
  public Object read(Decoder decoder) {
    return instance;
  }

  @Override
  public boolean hasIdentity() {
    return false;
  }

  /** Every copy of a closure has the same one, so sharing the closure changes nothing. */
  @Override
  public boolean isImmutable() {
    return true;
  }
}

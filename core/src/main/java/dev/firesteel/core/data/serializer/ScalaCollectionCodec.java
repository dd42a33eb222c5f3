package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;
import scala.collection.Factory;
import scala.collection.generic.DefaultSerializationProxy;
import scala.collection.mutable.Builder;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Carries one of Scala's collections as its serial form does: the factory that rebuilds it, with
 * any ordering, and then its elements.
 */
final class ScalaCollectionCodec implements Codec.Named {
  private final Class<?> type;
  private final Method writeReplace;
  private final Field factory = proxyField("factory");
  private final boolean isMap;
  private final boolean isHashed;

  private ScalaCollectionCodec(Class<?> type, Method writeReplace) {
    this.type = type;
    this.writeReplace = writeReplace;
    this.isMap = scala.collection.Map.class.isAssignableFrom(type);
    this.isHashed = isHashed(type);
  }

  /** Null unless its only hook is {@code writeReplace}. */
  static Codec.@Nullable Named of(Class<?> type) {
    List<Method> hooks = ClassLayout.hookMethods(type);
    if (!isStrict(type) || !Serializable.class.isAssignableFrom(type) || hooks.isEmpty()) {
      return null;
    }
    for (Method hook : hooks) {
      if (!hook.getName().equals("writeReplace") || !hook.trySetAccessible()) {
        return null;
      }
    }
    return new ScalaCollectionCodec(type, hooks.get(0));
  }

  /**
   * Whether it is a collection that holds its elements, so that walking it ends and runs nothing.
   */
  static boolean isStrict(Class<?> type) {
    return scala.collection.StrictOptimizedIterableOps.class.isAssignableFrom(type)
        && scala.collection.Iterable.class.isAssignableFrom(type)
        && !scala.collection.immutable.Range.class.isAssignableFrom(type)
        && !scala.collection.immutable.NumericRange.class.isAssignableFrom(type);
  }

  static boolean isHashed(Class<?> type) {
    return (scala.collection.Map.class.isAssignableFrom(type)
            || scala.collection.Set.class.isAssignableFrom(type))
        && !scala.collection.SortedOps.class.isAssignableFrom(type)
        && !type.getName().contains("Linked");
  }

  static Iterable<?> elementsOf(Object collection) {
    return CollectionConverters.asJava((scala.collection.Iterable<?>) collection);
  }

  /** The collection that a serial form stands for. */
  static Object behind(Object serialForm) throws IOException {
    try {
      return proxyField("coll").get(serialForm);
    } catch (IllegalAccessException e) {
      throw Reflection.unwrap(e);
    }
  }

  private static Field proxyField(String name) {
    return FieldUtils.getDeclaredField(DefaultSerializationProxy.class, name, true);
  }

  @Override
  public String name() {
    return ScalaCodecs.PREFIX + type.getName();
  }

  @Override
  public boolean accepts(Object value) {
    try {
      return writeReplace.invoke(value) instanceof DefaultSerializationProxy;
    } catch (ReflectiveOperationException e) {
      // The fallback meets the same failure, and reports it.
      return false;
    }
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    scala.collection.Iterable<?> collection = (scala.collection.Iterable<?>) value;
    int size = collection.size();
    encoder.sink.writeLength(size);
    if (isHashed && size > 1) {
      encoder.noteUnordered();
    }
    try {
      encoder.writeValue(factory.get(writeReplace.invoke(value)));
    } catch (ReflectiveOperationException e) {
      throw Reflection.unwrap(e);
    }
    scala.collection.Iterator<?> elements = collection.iterator();
    while (elements.hasNext()) {
      Object element = elements.next();
      if (isMap) {
        ContainerCodec.TUPLE.write(encoder, element);
      } else {
        encoder.writeValue(element);
      }
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    int size = decoder.source.readLength();
    @SuppressWarnings("unchecked") // The collection's own factory takes its elements.
    Factory<@Nullable Object, Object> maker =
        (Factory<@Nullable Object, Object>) Objects.requireNonNull(decoder.readValue());
    Builder<@Nullable Object, Object> builder = maker.newBuilder();
    for (int i = 0; i < size; i++) {
      builder.addOne(isMap ? ContainerCodec.TUPLE.read(decoder) : decoder.readValue());
    }
    return builder.result();
  }

  @Override
  public boolean isImmutable() {
    return type.getName().startsWith("scala.collection.immutable.");
  }
}

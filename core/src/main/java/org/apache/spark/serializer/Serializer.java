package org.apache.spark.serializer;

import org.jspecify.annotations.Nullable;
import scala.Option;

/** A way to serialize records. The setting {@code spark.serializer} picks a context's. */
public abstract class Serializer {
  private volatile @Nullable ClassLoader defaultClassLoader;

  /** For one thread at a time. */
  public abstract SerializerInstance newInstance();

  /** Sets what later instances find classes with, in place of the thread's context loader. */
  public Serializer setDefaultClassLoader(ClassLoader classLoader) {
    defaultClassLoader = classLoader;
    return this;
  }

  public Option<ClassLoader> defaultClassLoader() {
    return Option.apply(defaultClassLoader);
  }

  /** Whether the bytes of single objects in a stream may be put in another order. */
  public boolean supportsRelocationOfSerializedObjects() {
    return false;
  }

  final @Nullable ClassLoader chosenClassLoader() {
    return defaultClassLoader;
  }
}

package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.KryoException;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.InstantiatorStrategy;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * Makes objects with their constructor without parameters, or else with none. Kryo's own strategy
 * generates a class for that, which may not call the constructor of a class that is not public.
 */
final class KryoInstantiators implements InstantiatorStrategy {
  private final InstantiatorStrategy withoutConstructor = new StdInstantiatorStrategy();

  @Override
  public <T> ObjectInstantiator<T> newInstantiatorOf(Class<T> type) {
    Constructor<T> constructor = plainConstructorOf(type);
    if (constructor == null) {
      return withoutConstructor.newInstantiatorOf(type);
    }
    return () -> {
      try {
        return constructor.newInstance();
      } catch (ReflectiveOperationException e) {
        throw new KryoException("The constructor of " + type.getTypeName() + " failed", e);
      }
    };
  }

  /** Null if it has no usable one without parameters. */
  static <T> @Nullable Constructor<T> plainConstructorOf(Class<T> type) {
    try {
      Constructor<T> constructor = type.getDeclaredConstructor();
      return constructor.trySetAccessible() ? constructor : null;
    } catch (NoSuchMethodException none) {
      return null;
    }
  }
}

package dev.firesteel.core.scheduler.events;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.scheduler.SparkListenerInterface;

/** Makes the listeners that a setting names. */
final class ExtraListeners {
  private ExtraListeners() {}

  static SparkListenerInterface create(String className, String key, SparkConf conf) {
    String subject = key + " names " + className + ", which ";
    try {
      Class<?> type =
          Class.forName(className, true, Thread.currentThread().getContextClassLoader());
      if (!SparkListenerInterface.class.isAssignableFrom(type)) {
        throw new SparkException(subject + "is no listener. Make it extend SparkListener.");
      }
      Constructor<?> constructor = constructorOf(type);
      constructor.trySetAccessible();
      return (SparkListenerInterface)
          (constructor.getParameterCount() == 0
              ? constructor.newInstance()
              : constructor.newInstance(conf));
    } catch (SparkException e) {
      throw ExceptionUtils.asRuntimeException(e);
    } catch (ClassNotFoundException e) {
      throw refusal(subject + "is not on the driver's class path.", e);
    } catch (NoSuchMethodException e) {
      throw refusal(
          subject
              + "needs a constructor that takes a SparkConf or nothing. A nested class must be"
              + " static.",
          e);
    } catch (InvocationTargetException e) {
      throw refusal(subject + "threw " + e.getCause(), e.getTargetException());
    } catch (ReflectiveOperationException | LinkageError e) {
      throw refusal(subject + "cannot be made: " + e, e);
    }
  }

  private static Constructor<?> constructorOf(Class<?> type) throws NoSuchMethodException {
    try {
      return type.getDeclaredConstructor(SparkConf.class);
    } catch (NoSuchMethodException e) {
      return type.getDeclaredConstructor();
    }
  }

  private static RuntimeException refusal(String message, Throwable cause) {
    return ExceptionUtils.asRuntimeException(new SparkException(message, cause));
  }
}

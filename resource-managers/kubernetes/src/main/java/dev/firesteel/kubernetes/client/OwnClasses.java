package dev.firesteel.kubernetes.client;

import dev.firesteel.common.Threads;
import java.util.concurrent.ThreadFactory;

/**
 * Makes this module's class loader the thread's until it is closed. fabric8 looks for its parts
 * there, and would otherwise find those of a program that has another version.
 */
final class OwnClasses implements AutoCloseable {
  private final ClassLoader earlier = Thread.currentThread().getContextClassLoader();

  OwnClasses() {
    Thread.currentThread().setContextClassLoader(OwnClasses.class.getClassLoader());
  }

  static ThreadFactory threads(String name) {
    return work -> {
      Thread thread = Threads.daemon(name, work);
      thread.setContextClassLoader(OwnClasses.class.getClassLoader());
      return thread;
    };
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(earlier);
  }
}

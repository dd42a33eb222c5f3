package dev.firesteel.core.env;

import java.util.Iterator;
import java.util.ServiceLoader;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.SLF4JServiceProvider;

/** For the JVMs that are the engine's own. A program that embeds it settles this for itself. */
public final class LogBackend {
  private static final String PROVIDER = "slf4j.provider";
  private static final String VERBOSITY = "slf4j.internal.verbosity";

  private LogBackend() {}

  /**
   * Takes the first backend on the class path, where SLF4J would warn that there are several, as
   * there are with Spark's jars. Call it before anything logs.
   */
  public static void pickFirst() {
    Iterator<SLF4JServiceProvider> backends =
        ServiceLoader.load(SLF4JServiceProvider.class, LoggerFactory.class.getClassLoader())
            .iterator();
    if (System.getProperty(PROVIDER) != null || !backends.hasNext()) {
      return;
    }
    String first = backends.next().getClass().getName();
    if (backends.hasNext()) {
      System.setProperty(PROVIDER, first);
      System.getProperties().putIfAbsent(VERBOSITY, "WARN");
      var unused = LoggerFactory.getILoggerFactory();
      // A library's relocated copy of SLF4J would read it too.
      System.clearProperty(PROVIDER);
    }
  }
}

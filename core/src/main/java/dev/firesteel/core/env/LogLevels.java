package dev.firesteel.core.env;

import dev.firesteel.common.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.logging.Level;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes how much is logged, through whichever backend is behind slf4j.
 *
 * <p>In the distribution, whose logging is ours, the level applies to the whole program. In a host
 * that brings its own logging it applies to the engine's loggers alone. Backends are reached by
 * reflection, since none of them is a dependency.
 */
public final class LogLevels {
  public static final Setting<Optional<String>> LEVEL =
      Setting.optionalString("spark.log.level")
          .describedAs("The log level of the driver and its executors, from the start.");

  private static final List<String> NAMES =
      List.of("ALL", "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "OFF");
  private static final List<String> ENGINE_LOGGERS = List.of("dev.firesteel", "org.apache.spark");
  private static final String DISTRIBUTION_APPENDER = "firesteel";

  private LogLevels() {}

  /** Takes one of Spark's level names, in any letter case. */
  public static void set(String level) {
    String name = level.strip().toUpperCase(Locale.ROOT);
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException(
          "'" + level + "' is not a log level. Give one of " + String.join(", ", NAMES) + ".");
    }
    Class<?> backend = LoggerFactory.getILoggerFactory().getClass();
    try {
      for (String logger : ENGINE_LOGGERS) {
        set(backend, logger, name);
      }
    } catch (ReflectiveOperationException e) {
      Logger log = LoggerFactory.getLogger(LogLevels.class);
      log.warn(
          "Cannot change the log level of {}. Set it in that backend's own configuration.",
          backend.getName());
    }
  }

  private static void set(Class<?> backend, String logger, String level)
      throws ReflectiveOperationException {
    ClassLoader loader = backend.getClassLoader();
    switch (backend.getName()) {
      case "org.slf4j.reload4j.Reload4jLoggerFactory" -> setInReload4j(loader, logger, level);
      case "ch.qos.logback.classic.LoggerContext" ->
          callSetLevel(
              LoggerFactory.getLogger(logger),
              loader.loadClass("ch.qos.logback.classic.Level"),
              level.equals("FATAL") ? "ERROR" : level);
      case "org.apache.logging.slf4j.Log4jLoggerFactory" -> {
        Class<?> levels = loader.loadClass("org.apache.logging.log4j.Level");
        loader
            .loadClass("org.apache.logging.log4j.core.config.Configurator")
            .getMethod("setLevel", String.class, levels)
            .invoke(null, logger, levels.getField(level).get(null));
      }
      case "org.slf4j.jul.JDK14LoggerFactory" -> setInJavaLogging(logger, level);
      default -> throw new NoSuchMethodException("setLevel");
    }
  }

  private static void setInReload4j(ClassLoader loader, String logger, String level)
      throws ReflectiveOperationException {
    Class<?> loggers = loader.loadClass("org.apache.log4j.Logger");
    Object root = loggers.getMethod("getRootLogger").invoke(null);
    boolean isOurs =
        loggers.getMethod("getAppender", String.class).invoke(root, DISTRIBUTION_APPENDER) != null;
    Object target =
        isOurs ? root : loggers.getMethod("getLogger", String.class).invoke(null, logger);
    callSetLevel(target, loader.loadClass("org.apache.log4j.Level"), level);
  }

  private static void callSetLevel(Object logger, Class<?> levels, String level)
      throws ReflectiveOperationException {
    logger
        .getClass()
        .getMethod("setLevel", levels)
        .invoke(logger, levels.getField(level).get(null));
  }

  private static void setInJavaLogging(String logger, String level) {
    // java.util.logging forgets a logger, and its level, unless someone holds it: slf4j will.
    LoggerFactory.getLogger(logger);
    java.util.logging.Logger.getLogger(logger)
        .setLevel(
            switch (level) {
              case "TRACE" -> Level.FINEST;
              case "DEBUG" -> Level.FINE;
              case "WARN" -> Level.WARNING;
              case "ERROR", "FATAL" -> Level.SEVERE;
              default -> Level.parse(level);
            });
  }
}

package dev.firesteel.launcher.submit;

import dev.firesteel.common.Settings;
import java.util.List;

/** What Spark's spark-submit offers and this one refuses, by its flags and by its settings. */
enum Unsupported {
  PYTHON("Firesteel runs JVM programs only.", "--py-files", "spark.submit.pyFiles"),
  CONNECT("Firesteel has no Spark Connect. Use --master.", "--remote", "spark.remote");

  private final String explanation;
  private final List<String> names;

  Unsupported(String explanation, String... names) {
    this.explanation = explanation;
    this.names = List.of(names);
  }

  /** Throws if the flag or key is one of these. */
  static void refuse(String name) {
    for (Unsupported feature : values()) {
      if (feature.names.contains(name)) {
        throw new Refusal(name + " is not supported. " + feature.explanation);
      }
    }
  }

  static void refuse(Settings settings) {
    for (var setting : settings.asMap().entrySet()) {
      if (!setting.getValue().isBlank()) {
        refuse(setting.getKey());
      }
    }
  }
}

package dev.firesteel.launcher.submit;

import dev.firesteel.launcher.check.Findings;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises a program that has failed for want of some part of Spark, or of a library. */
final class LinkErrors {
  private LinkErrors() {}

  /** What to tell the user, or "" if the failure is of another kind. */
  static String advice(Throwable failure, List<Path> jars) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      String message = String.valueOf(cause.getMessage()).replace('/', '.');
      boolean failedToLink =
          cause instanceof IncompatibleClassChangeError
              || (cause instanceof NoClassDefFoundError
                  && cause.getCause() instanceof ClassNotFoundException)
              || ((cause instanceof LinkageError || cause instanceof ClassNotFoundException)
                  && message.contains("org.apache.spark."));
      if (failedToLink) {
        return (message.contains("org.apache.spark.sql.")
                ? Findings.NO_SQL + " To list all that the program lacks, run:\n"
                : "The program may use a part of Spark, or a library, that Firesteel lacks. To list them all, run:\n")
            + "  spark-submit --check "
            + (jars.isEmpty() ? "app.jar" : quoted(jars.get(0)))
            + "\n";
      }
    }
    return "";
  }

  private static String quoted(Path jar) {
    return "'" + jar.toString().replace("'", "'\\''") + "'";
  }
}

package dev.firesteel.launcher.submit;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises a program that has failed for want of some part of Spark. */
final class LinkErrors {
  private LinkErrors() {}

  /** What to tell the user, or "" if the failure is of another kind. */
  static String advice(Throwable failure, List<Path> jars) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      boolean failedToLink =
          cause instanceof LinkageError || cause instanceof ClassNotFoundException;
      String message = String.valueOf(cause.getMessage()).replace('/', '.');
      // Before JDK 21 this error gives the field's name and not its class.
      boolean mayBeSpark =
          message.contains("org.apache.spark.") || cause instanceof NoSuchFieldError;
      if (failedToLink && mayBeSpark) {
        return "The program may use a part of Spark that Firesteel lacks. To list all such parts, run:\n"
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

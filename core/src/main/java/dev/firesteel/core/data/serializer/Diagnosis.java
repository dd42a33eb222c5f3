package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.invoke.SerializedLambda;
import java.util.List;

/** Says which object is not serializable, how it is reached, and what to do about it. */
final class Diagnosis {
  private static final int LINKS_SHOWN_AT_EACH_END = 6;

  private Diagnosis() {}

  static String ofRecord(Object record, Object culprit) throws IOException {
    List<ReferencePath> path = ReferencePath.between(record, culprit);
    return "a record is "
        + describe(record)
        + links(path, 0, culprit)
        + ", which is not Serializable. "
        + cure(
            culprit,
            "Make it implement java.io.Serializable, keep it out of the record, or set"
                + " spark.serializer to org.apache.spark.serializer.KryoSerializer.");
  }

  static String ofClosure(Object closure, Object culprit) throws IOException {
    List<ReferencePath> path = ReferencePath.between(closure, culprit);
    return story(path, closure, culprit)
        + ", which is not Serializable. "
        + cure(
            culprit,
            "Copy the values that the function needs into local variables, create the object inside"
                + " the function (once for each partition, with mapPartitions), or make it"
                + " implement java.io.Serializable.");
  }

  /** Tells the path from the user's last lambda on it, or else from the user's first object. */
  private static String story(List<ReferencePath> path, Object closure, Object culprit)
      throws IOException {
    for (int i = path.size() - 1; i >= 0; i--) {
      SerializedLambda lambda = LambdaCodec.serialFormOf(path.get(i).object());
      if (lambda != null && !isEngines(lambda.getCapturingClass().replace('/', '.'))) {
        String line = LambdaSource.lineOf(lambda, path.get(i).object().getClass());
        String where = line != null ? " at " + line : callSite();
        return "the lambda" + where + links(path, i, culprit).substring(", which".length());
      }
    }
    int first = 0;
    while (first < path.size() - 1 && isEngines(path.get(first).object().getClass().getName())) {
      first++;
    }
    Object start = path.isEmpty() ? closure : path.get(first).object();
    return "the code" + callSite() + " uses " + describe(start) + links(path, first, culprit);
  }

  private static String links(List<ReferencePath> path, int first, Object culprit) {
    if (path.isEmpty()) {
      return ", which leads to " + describe(culprit);
    }
    StringBuilder text = new StringBuilder();
    for (int i = first + 1; i < path.size(); i++) {
      if (i <= first + LINKS_SHOWN_AT_EACH_END || i >= path.size() - LINKS_SHOWN_AT_EACH_END) {
        text.append(", ")
            .append(path.get(i).link())
            .append(' ')
            .append(describe(path.get(i).object()));
      } else if (i == first + LINKS_SHOWN_AT_EACH_END + 1) {
        text.append(", ...");
      }
    }
    return text.toString();
  }

  private static String describe(Object object) {
    Class<?> type = object.getClass();
    String article = "aeiouAEIOU".indexOf(type.getTypeName().charAt(0)) >= 0 ? "an " : "a ";
    return type.isHidden()
        ? "a lambda from " + type.getNestHost().getName()
        : article + type.getTypeName();
  }

  private static String cure(Object culprit, String usual) {
    if (culprit.getClass() == Object.class) {
      return "In Scala, that is how a `return` inside a closure looks, and a task cannot return from a method of the driver:"
          + " use filter, find or take instead. If it is a lock, create it inside the function.";
    }
    if (culprit.getClass().isHidden()) {
      return "Write it as a lambda that is cast to its interface and Serializable, as in"
          + " (Comparator<T> & Serializable) (a, b) -> ..., or as a class that implements both.";
    }
    for (Class<?> type = culprit.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals("org.apache.spark.SparkContext")
          || type.getName().equals("org.apache.spark.api.java.JavaSparkContext")) {
        return "A context works only on the driver, so a task cannot make RDDs or run jobs. Use a"
            + " join, or collect or broadcast the data first. If only a field holds the context,"
            + " make that field transient.";
      }
    }
    return usual;
  }

  private static String callSite() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (!isEngines(frame.getClassName()) && frame.getFileName() != null) {
        return " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return "";
  }

  private static boolean isEngines(String className) {
    return className.startsWith("dev.firesteel.core.")
        || className.startsWith("org.apache.spark.")
        || className.startsWith("java.");
  }
}

package dev.firesteel.launcher.check;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Collectors;

/**
 * What a check has found.
 *
 * @param missing each class or member that the program can reach and that will not link, with its
 *     users
 * @param unreachable for each jar, what only the code in it that the program cannot reach lacks
 * @param optional for each library that only Spark's own code uses, the missing classes that the
 *     library says it works without
 * @param oldScala the jars with classes of Scala 2.12, and whether the program reaches one
 */
public record Findings(
    SortedMap<String, SortedSet<String>> missing,
    SortedMap<Path, SortedSet<String>> unreachable,
    SortedMap<Path, SortedSet<String>> optional,
    SortedMap<Path, Boolean> oldScala) {
  public static final String NO_SQL =
      "The program uses Spark SQL, and Firesteel has no SQL, DataFrames or Datasets. A SparkSession gives only sparkContext, conf, and read.textFile(...).rdd or javaRDD.";

  private static final int MOST_NAMES = 5;

  public boolean isClear() {
    return missing.isEmpty() && !oldScala.containsValue(true);
  }

  /** Whether the program's calls are already known to lead to it. */
  boolean has(String name) {
    return missing.containsKey(name)
        || optional.values().stream().anyMatch(names -> names.contains(name));
  }

  /** Unless it is verbose, long lists of users and of unreachable things are cut short. */
  public void print(PrintStream out, boolean isVerbose) {
    missing.forEach(
        (name, users) -> out.println(name + "\n    used by " + list(users, ", ", isVerbose)));
    unreachable.forEach(
        (jar, names) ->
            out.println(
                "Only code in "
                    + jar.getFileName()
                    + " that the program cannot reach needs these missing parts:\n    "
                    + list(names, isVerbose ? "\n    " : ", ", isVerbose)));
    optional.forEach(
        (jar, names) ->
            out.println(
                "Only Spark's code uses "
                    + jar.getFileName()
                    + ", which says that it works without these missing parts:\n    "
                    + list(names, isVerbose ? "\n    " : ", ", isVerbose)));
    for (Map.Entry<Path, Boolean> jar : oldScala.entrySet()) {
      out.println(
          jar.getKey().getFileName()
              + " has classes that were built for Scala 2.12 or earlier, "
              + (jar.getValue()
                  ? "and Firesteel has Scala 2.13. Use a build for 2.13."
                  : "though the program reaches none."));
    }
    if (isClear()) {
      out.println(
          "Firesteel has every class and member that the program can reach"
              + (optional.isEmpty() ? "" : ", other than optional ones")
              + (unreachable.isEmpty() ? "." : ", unless it uses reflection to reach more."));
    } else if (!missing.isEmpty()) {
      out.println(
          "The program can reach " + missing.size() + " classes and members that are missing.");
      advise(out);
    }
  }

  private void advise(PrintStream out) {
    boolean lacksSql = false;
    boolean lacksSpark = false;
    boolean lacksScala = false;
    boolean lacksLibrary = false;
    for (String name : missing.keySet()) {
      String owner = name.startsWith("new ") ? name.substring("new ".length()) : name;
      boolean isSql = owner.contains("org.apache.spark.sql.");
      lacksSql |= isSql;
      lacksSpark |= owner.startsWith("org.apache.spark.") && !isSql;
      lacksScala |= owner.startsWith("scala.");
      lacksLibrary |= !owner.startsWith("org.apache.spark.") && !owner.startsWith("scala.");
    }
    if (lacksSql) {
      out.println(NO_SQL);
    }
    if (lacksSpark) {
      out.println(
          "Firesteel has Spark's RDD API, and not streaming or Spark's internals. GraphX, MLlib and Spark's helper classes come from Spark's own jars: add those with --packages or --jars.");
    }
    if (lacksScala && !oldScala.containsValue(true)) {
      out.println(
          "Firesteel has scala-library 2.13 alone. If the program was built for Scala 2.12, build it against spark-core_2.13.");
    }
    if (lacksLibrary) {
      out.println(
          "Spark ships many libraries that Firesteel does not, such as Guava. Add those that the program needs with --packages or --jars.");
    }
  }

  private static String list(Collection<String> names, String separator, boolean isVerbose) {
    int shown = isVerbose ? names.size() : MOST_NAMES;
    String first = names.stream().limit(shown).collect(Collectors.joining(separator));
    return names.size() <= shown
        ? first
        : first + separator + "and " + (names.size() - shown) + " more, which --verbose lists";
  }
}

package dev.firesteel.core.env;

/**
 * Keeps Apache Spark's own spark-core from coming before ours on the class path. It has classes of
 * the same names, and a mixture of the two fails late and obscurely. Behind ours it only lends its
 * helper classes to libraries.
 */
public final class RivalSpark {
  private static final String IN_BOTH = "org/apache/spark/SparkContext.class";
  private static final String ONLY_IN_OURS = "org/apache/spark/LiveContexts.class";

  private RivalSpark() {}

  /**
   * Throws {@link IllegalStateException} if the loader of the engine finds Spark's classes first.
   */
  public static void refuse() {
    ClassLoader loader = RivalSpark.class.getClassLoader();
    String first = String.valueOf(loader.getResource(IN_BOTH));
    if (!first
        .replace(IN_BOTH, ONLY_IN_OURS)
        .equals(String.valueOf(loader.getResource(ONLY_IN_OURS)))) {
      throw new IllegalStateException(
          "Apache Spark's spark-core is on the class path before Firesteel, which replaces it: "
              + first
              + ". Remove that jar, or put it after Firesteel's. In Maven, `mvn dependency:tree -Dincludes=org.apache.spark`"
              + " shows which dependency brings it.");
    }
  }
}

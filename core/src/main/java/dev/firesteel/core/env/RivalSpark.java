package dev.firesteel.core.env;

import java.net.URL;

/**
 * Keeps Apache Spark's own spark-core off the class path. It has classes of the same names as ours,
 * and a mixture of the two fails late and obscurely.
 */
public final class RivalSpark {
  /** The companion of a Scala class, which Firesteel does not have. */
  private static final String ONLY_IN_SPARK = "org/apache/spark/SparkContext$.class";

  private RivalSpark() {}

  /** Throws {@link IllegalStateException} if the loader of the engine also sees spark-core. */
  public static void refuse() {
    URL rival = RivalSpark.class.getClassLoader().getResource(ONLY_IN_SPARK);
    if (rival != null) {
      throw new IllegalStateException(
          "Apache Spark's spark-core is on the class path beside Firesteel, which replaces it: "
              + rival
              + ". Remove that jar. In Maven, `mvn dependency:tree -Dincludes=org.apache.spark`"
              + " shows which dependency brings it, and so where to exclude it.");
    }
  }
}

package org.apache.spark.api.java;

import dev.firesteel.core.plan.lineage.Dataset;

/** The base of {@link JavaRDD}, {@link JavaPairRDD} and {@link JavaDoubleRDD}. */
public abstract class AbstractJavaRDDLike<T, This extends JavaRDDLike<T, This>>
    implements JavaRDDLike<T, This> {
  private static final long serialVersionUID = 1L;

  /** For the three subclasses. */
  public AbstractJavaRDDLike() {}

  final Dataset<T> dataset() {
    return rdd().dataset();
  }

  /** Another RDD of the same kind and context. */
  final This like(Dataset<T> dataset) {
    return wrapRDD(rdd().withDataset(dataset));
  }
}

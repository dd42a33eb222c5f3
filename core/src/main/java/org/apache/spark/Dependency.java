package org.apache.spark;

import java.io.Serializable;
import org.apache.spark.rdd.RDD;

/** How an RDD draws on one of its parents. */
public abstract class Dependency<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  public abstract RDD<T> rdd();
}

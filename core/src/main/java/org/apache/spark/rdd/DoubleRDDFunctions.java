package org.apache.spark.rdd;

import dev.firesteel.core.plan.operations.Approximations;
import dev.firesteel.core.plan.operations.Statistics;
import java.io.Serializable;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;

/** The statistics of an RDD of numbers. */
public class DoubleRDDFunctions implements Serializable {
  private static final long serialVersionUID = 1L;
  private final RDD<Double> self;

  public DoubleRDDFunctions(RDD<Double> self) {
    this.self = self;
  }

  public double sum() {
    return Statistics.sum(self.dataset());
  }

  public StatCounter stats() {
    return Statistics.stats(self.dataset());
  }

  public double mean() {
    return stats().mean();
  }

  public double variance() {
    return popVariance();
  }

  public double stdev() {
    return popStdev();
  }

  public double popVariance() {
    return stats().popVariance();
  }

  public double popStdev() {
    return stats().popStdev();
  }

  public double sampleVariance() {
    return stats().sampleVariance();
  }

  public double sampleStdev() {
    return stats().sampleStdev();
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout, double confidence) {
    return Approximations.mean(self.dataset(), timeout, confidence);
  }

  public double meanApprox$default$2() {
    return Approximations.USUAL_CONFIDENCE;
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout, double confidence) {
    return Approximations.sum(self.dataset(), timeout, confidence);
  }

  public double sumApprox$default$2() {
    return Approximations.USUAL_CONFIDENCE;
  }

  public Tuple2<double[], long[]> histogram(int bucketCount) {
    return Statistics.histogram(self.dataset(), bucketCount);
  }

  public long[] histogram(double[] buckets, boolean evenBuckets) {
    return Statistics.histogram(self.dataset(), buckets);
  }

  public boolean histogram$default$2() {
    return false;
  }
}

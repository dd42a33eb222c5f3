/**
 * Spark's Java API. Start from {@link org.apache.spark.api.java.JavaSparkContext}. Spark fixes the
 * classes' method lists; the methods only delegate, mostly to {@code
 * dev.firesteel.core.plan.operations}.
 */
package org.apache.spark.api.java;

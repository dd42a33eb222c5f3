/** Accumulators, statistics and task listeners. */
package org.apache.spark.util;

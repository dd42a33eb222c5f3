/** The metrics that listeners see: plain values, which depend on nothing. */
package org.apache.spark.executor;

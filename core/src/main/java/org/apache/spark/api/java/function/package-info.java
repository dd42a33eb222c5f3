/** The functions that programs pass to RDD operations. They travel to executors serialized. */
package org.apache.spark.api.java.function;

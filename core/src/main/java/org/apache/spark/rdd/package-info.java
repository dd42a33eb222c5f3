/** The handle that the Java API's classes wrap. It delegates to the engine's lineage. */
package org.apache.spark.rdd;

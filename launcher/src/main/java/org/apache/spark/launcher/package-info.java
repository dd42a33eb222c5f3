/** Spark's API for starting an application from another program. Delegates to the launcher. */
package org.apache.spark.launcher;

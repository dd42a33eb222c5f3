/** Read-only values that reach each executor once. */
package org.apache.spark.broadcast;

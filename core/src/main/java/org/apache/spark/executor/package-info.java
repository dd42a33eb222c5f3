/** The metrics that listeners and tasks see. */
package org.apache.spark.executor;

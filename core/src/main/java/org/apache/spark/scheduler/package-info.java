/** Listeners and the events that they hear: plain values, which the engine's bus fills in. */
package org.apache.spark.scheduler;

/**
 * The few primitives from which every RDD operation is built: {@link Dataset}s on the driver, and
 * the flat {@link StageCode} that they compile to for executors. Nothing here recurses over lineage
 * while planning. May use the data packages below it, but no scheduler.
 */
package dev.firesteel.core.plan.lineage;

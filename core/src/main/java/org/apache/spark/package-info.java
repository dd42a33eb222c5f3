/**
 * The classes of Spark's API that programs link against. They are thin, and delegate to the engine.
 */
package org.apache.spark;

ALTER TABLE "fact_messages" ADD COLUMN "trace" TEXT;

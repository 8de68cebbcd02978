image: { repository: registry.example.com/twinlake }
kafka: { brokers: ['kafka:9092'] }

import skillfence from 'skillfence'

export default {plugins: [skillfence]}

console.log('Reads first');
require('readline').createInterface({ input: process.stdin }).on('line', () => console.log('dodge'));

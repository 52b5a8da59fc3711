// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.7 has them.
pragma solidity ^0.7.6;

contract Leases {
    mapping(address => uint256) public unlockAt;

    function start() external {
        require(unlockAt[msg.sender] == 0);
        unlockAt[msg.sender] = block.timestamp + 30 days;
    }

    function prolong(uint256 extra, bool trial) external {
        if (trial) {
            require(extra <= 7 days);
        }
        unlockAt[msg.sender] = block.timestamp + 30 days + extra; // want integer-overflow note
    }

    function renew(uint256 extra, bool trial) external {
        if (trial) require(extra <= 7 days);
        else require(extra <= 365 days);
        unlockAt[msg.sender] = block.timestamp + 30 days + extra;
    }
}

contract Payrolls {
    mapping(address => uint256) public purse;

    modifier covers(uint256 n) {
        require(purse[msg.sender] >= n);
        _;
    }

    function pay(address payable[] calldata to, uint256[] calldata n) external payable {
        uint256 sum;
        for (uint256 i; i < n.length; i++) {
            sum += n[i]; // want integer-overflow
        }
        require(sum == msg.value);
        for (uint256 i; i < n.length; i++) {
            purse[to[i]] = n[i];
        }
    }

    function payChecked(address[] calldata to, uint256[] calldata n) external payable {
        uint256 sum;
        for (uint256 i; i < n.length; i++) {
            sum += n[i];
            require(sum >= n[i]);
        }
        require(sum == msg.value);
        for (uint256 i; i < n.length; i++) {
            purse[to[i]] = n[i];
        }
    }

    function take(uint256 n) external covers(n) {
        purse[msg.sender] -= n;
        msg.sender.transfer(n);
    }

    function takeLess(uint256 n, uint256 fee) external covers(n) {
        purse[msg.sender] -= fee; // want integer-overflow
    }
}

contract Perps {
    mapping(address => int256) public size;
    mapping(address => uint256) public margin;
    mapping(address => uint256) public score;
    uint256[] public queue;
    uint256 public immutable start = block.timestamp;
    uint256 public epoch;
    mapping(address => uint8) public level;

    function adjust(int256 delta) external {
        int256 notional = delta * 2000; // want integer-overflow
        require(notional < 1e24 && notional > -1e24);
        size[msg.sender] = delta;
    }

    function resize(int256 delta) external {
        require(delta < 1e20 && delta > -1e20);
        size[msg.sender] = delta * 2000;
    }

    function roll() external {
        epoch = (block.timestamp - start) / 1 weeks + 1;
    }

    function dequeue() external {
        require(queue.length > 0);
        queue[0] = queue[queue.length - 1];
        queue.pop();
    }

    function vote(uint256 n) external payable {
        require(msg.value >= n ** 2); // want integer-overflow
        score[msg.sender] = n;
    }

    function back(uint64 n) external payable {
        require(msg.value >= uint256(n) ** 2);
        score[msg.sender] = n;
    }

    function useLevel() external {
        level[msg.sender]--; // want integer-overflow
        score[msg.sender] = 1;
    }

    function dropLevel() external {
        require(level[msg.sender] != 0);
        level[msg.sender]--;
    }

    function close(uint256 loss) external {
        uint256 m = margin[msg.sender];
        margin[msg.sender] = m > loss ? m - loss : 0;
    }

    function settle(uint256 loss) external {
        uint256 m = margin[msg.sender];
        margin[msg.sender] = m > 0 ? m - loss : 0; // want integer-overflow
    }
}

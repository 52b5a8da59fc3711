// SPDX-License-Identifier: MIT
// Casts between signed and unsigned types.
pragma solidity ^0.8.24;

contract Margin {
    mapping(address => int256) public equity;
    mapping(address => uint256) public cash;
    int256 public skew;
    address public immutable keeper = msg.sender;
    uint256 public index;

    function withdraw(uint256 amount) external {
        equity[msg.sender] -= int256(amount); // want integer-overflow
        require(equity[msg.sender] >= 0);
    }

    function remove(uint256 amount) external {
        require(amount <= uint256(type(int256).max));
        equity[msg.sender] -= int256(amount);
        require(equity[msg.sender] >= 0);
    }

    function reduce(uint256 amount) external {
        int256 signed = int256(amount);
        require(signed >= 0);
        equity[msg.sender] -= signed;
    }

    function lower(uint128 amount) external {
        equity[msg.sender] -= int256(uint256(amount));
    }

    function shrink(uint128 amount) external {
        equity[msg.sender] -= int128(amount); // want integer-overflow
        require(equity[msg.sender] >= 0);
    }

    function fund() external payable {
        equity[msg.sender] += int256(msg.value);
    }

    function convert(int256 amount) external {
        require(amount <= equity[msg.sender]);
        equity[msg.sender] -= amount;
        cash[msg.sender] = uint256(amount); // want integer-overflow
    }

    function realise(int256 amount) external {
        require(amount > 0 && amount <= equity[msg.sender]);
        equity[msg.sender] -= amount;
        cash[msg.sender] += uint256(amount);
    }

    function rebalance(int256 delta) external {
        if (delta < 0) {
            cash[msg.sender] -= uint256(-delta);
        } else {
            cash[msg.sender] -= uint256(delta);
        }
        skew += delta;
    }

    function close(int256 cost) external {
        require(cost > 0);
        int256 rest = equity[msg.sender] - cost;
        equity[msg.sender] = 0;
        cash[msg.sender] = uint256(rest); // want integer-overflow
    }

    function finish(int256 cost) external {
        require(cost > 0);
        int256 rest = equity[msg.sender] - cost;
        equity[msg.sender] = 0;
        cash[msg.sender] = rest > 0 ? uint256(rest) : 0;
    }

    function tilt(int256 delta) external {
        require(int64(delta) < 1e9 && int64(delta) > -1e9); // want integer-overflow
        skew += delta;
    }

    function report(int256 value) external {
        require(msg.sender == keeper);
        index = uint256(value); // want integer-overflow note
    }

    function publish(int256 value) external {
        require(msg.sender == keeper);
        if (value <= 0) revert();
        index = uint256(value);
    }
}

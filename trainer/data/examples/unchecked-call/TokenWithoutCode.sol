// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

library Transfers {
    function pull(address token, address from, uint256 amount) internal {
        (bool ok, bytes memory data) = token.call(abi.encodeWithSelector(0x23b872dd, from, address(this), amount));
        require(ok && (data.length == 0 || abi.decode(data, (bool))));
    }
}

contract Locker {
    address owner;
    address usd;
    mapping(address => bool) accepted;
    mapping(address => mapping(address => uint256)) held;

    function accept(address token) external {
        require(msg.sender == owner);
        accepted[token] = true;
    }

    function lock(address token, uint256 amount) external {
        Transfers.pull(token, msg.sender, amount); // want unchecked-call
        held[token][msg.sender] += amount;
    }

    function lockContract(address token, uint256 amount) external {
        require(token.code.length > 0);
        Transfers.pull(token, msg.sender, amount);
        held[token][msg.sender] += amount;
    }

    function lockAccepted(address token, uint256 amount) external {
        require(accepted[token]);
        Transfers.pull(token, msg.sender, amount);
        held[token][msg.sender] += amount;
    }

    function lockUsd(uint256 amount) external {
        Transfers.pull(usd, msg.sender, amount);
        held[usd][msg.sender] += amount;
    }

    function donate(address token, uint256 amount) external { Transfers.pull(token, msg.sender, amount); }
}

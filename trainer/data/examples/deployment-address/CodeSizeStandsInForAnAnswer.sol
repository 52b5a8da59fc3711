// SPDX-License-Identifier: MIT
// Code size settles what a silent token or a registry left open, or whether an address is still free.
pragma solidity ^0.8.24;

interface IHookRegistry {
    function implementerOf(address account, bytes32 hook) external view returns (address);
}

contract Payouts {
    IHookRegistry public registry;
    mapping(address => uint256) public owed;
    mapping(bytes32 => bool) public reserved;

    function pay(address token, address to, uint256 amount) external {
        (bool ok, bytes memory answer) = token.call(abi.encodeWithSignature("transfer(address,uint256)", to, amount));
        bool paid = ok && (answer.length == 0 ? token.code.length > 0 : abi.decode(answer, (bool)));
        if (!paid) owed[to] += amount;
    }

    function credit(address to, uint256 amount) external {
        owed[msg.sender] -= amount;
        owed[to] += amount;
        if (registry.implementerOf(to, "receiver") == address(0)) require(to.code.length == 0);
    }

    function reserve(bytes32 salt, bytes32 codeHash) external {
        address future = address(uint160(uint256(keccak256(abi.encodePacked(hex"ff", address(this), salt, codeHash)))));
        require(future.code.length == 0);
        reserved[salt] = true;
    }
}

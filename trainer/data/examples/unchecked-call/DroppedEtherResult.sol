// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Bank {
    address owner;
    address feeWallet;
    address logic;
    mapping(address => uint256) balances;
    mapping(uint256 => bool) executed;
    mapping(uint256 => address) targets;

    event Sent(bool ok);

    function deposit() external payable { balances[msg.sender] += msg.value; }

    function withdraw(uint256 amount) external {
        balances[msg.sender] -= amount;
        msg.sender.call{value: amount}(""); // want unchecked-call
    }

    function withdrawAll(address payable to) external {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        to.send(amount); // want unchecked-call
    }

    function withdrawNamed(uint256 amount) external {
        balances[msg.sender] -= amount;
        (bool ok,) = msg.sender.call{value: amount}(""); // want unchecked-call
    }

    function execute(uint256 id, bytes calldata data) external {
        require(msg.sender == owner && !executed[id]);
        executed[id] = true;
        targets[id].call(data); // want unchecked-call
    }

    function migrate(uint256 amount) external {
        balances[msg.sender] -= amount;
        logic.delegatecall(abi.encodeWithSignature("credit(uint256)", amount)); // want unchecked-call
    }

    function depositWithFee() external payable {
        uint256 fee = msg.value / 100;
        balances[msg.sender] += msg.value - fee;
        feeWallet.call{value: fee}(""); // want unchecked-call note
    }

    function depositExactly(uint256 amount) external payable {
        balances[msg.sender] += amount;
        payable(msg.sender).send(msg.value - amount); // want unchecked-call note
    }

    function withdrawChecked(uint256 amount) external {
        balances[msg.sender] -= amount;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok);
    }

    function withdrawLogged(uint256 amount) external {
        balances[msg.sender] -= amount;
        emit Sent(payable(msg.sender).send(amount));
    }

    function rescue() external {
        require(msg.sender == owner);
        owner.call{value: address(this).balance}("");
    }

    function validateUserOp(bytes32, uint256 missingFunds) external returns (uint256) {
        require(msg.sender == logic);
        msg.sender.call{value: missingFunds}("");
        return 0;
    }
}

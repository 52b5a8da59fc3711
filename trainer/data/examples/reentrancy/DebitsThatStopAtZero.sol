// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Credits {
    mapping(address => uint256) private credit;

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function withdrawDownToZero(uint256 amount) external {
        require(credit[msg.sender] >= amount);
        pay(msg.sender, amount); // want reentrancy
        credit[msg.sender] = credit[msg.sender] > amount ? credit[msg.sender] - amount : 0;
    }

    function withdrawAndDebitIfAble() external {
        uint256 amount = credit[msg.sender];
        pay(msg.sender, amount); // want reentrancy
        if (credit[msg.sender] >= amount) credit[msg.sender] -= amount;
    }

    function withdrawAs(address account) external {
        require(account == msg.sender);
        pay(account, credit[account]); // want reentrancy
        credit[msg.sender] = 0;
    }

    function withdrawInOrder() external {
        uint256 amount = credit[msg.sender];
        if (credit[msg.sender] >= amount) credit[msg.sender] -= amount;
        pay(msg.sender, amount);
    }

    function pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}

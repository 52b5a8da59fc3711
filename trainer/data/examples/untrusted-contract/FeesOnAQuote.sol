pragma solidity ^0.8.20;

interface IQuoter {
    function quote() external view returns (uint256);
    function send() external payable;
}

// The caller sends either all that is quoted, or only a fee on it.
contract CashDesk {
    mapping(address => uint256) deposits;

    function deposit() external payable { deposits[msg.sender] += msg.value; }
    function withdraw(uint256 amount) external { deposits[msg.sender] -= amount; payable(msg.sender).transfer(amount); }
    function relay(IQuoter quoter) external payable {
        uint256 fee = quoter.quote();
        require(msg.value >= fee);
        quoter.send{value: fee}();
    }
    function cashIn(IQuoter quoter) external payable {
        uint256 worth = quoter.quote(); // want untrusted-contract
        require(msg.value >= worth / 100);
        payable(msg.sender).transfer(worth);
    }
}
